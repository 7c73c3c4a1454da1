import { sourcesOf } from "../api/inspection";
import { type DataflowReport, findingsIn, type MachineReport } from "../api/reports";
import { count } from "../findings/wording";
import { causesAmong, errorsOnly, findingsOf } from "../report/causes";
import { formatDora } from "../report/dora";
import { formatMachine } from "../report/machine";
import { type GraphOutcome, outcomeOf } from "../report/outcome";
import { printable } from "../report/printable";
import { formatCodeCounts, formatSummary } from "../report/summary";
import type { FindingList } from "../report/text";
import { formatTip } from "../report/tip";
import { formatUnchecked } from "../report/unchecked";
import type { Workspace } from "../workspace/workspace";
import type { Printer } from "./printer";
import { print, stdoutColors } from "./terminal";

export interface TextFlags {
  quiet?: boolean;
  verbose?: boolean;
  changedSince?: string;
}

const PLAIN_MODE = "note: plain mode, which checks dora's rules and the project's files, and no safety policy\n";

function whatWasChecked(outcomes: readonly GraphOutcome[]): string {
  if (outcomes.length === 1) return outcomes[0]?.graph ?? "";
  const failed = outcomes.filter(({ ok }) => !ok).length;
  return `${failed > 0 ? `${failed} of ` : ""}${count(outcomes.length, "graph")}`;
}

/** It prints the findings at the end, since a later graph may share a cause with an earlier one. */
export function textPrinter(workspace: Workspace, { quiet, verbose = false, changedSince }: TextFlags): Printer {
  const colors = stdoutColors();
  const outcomes: GraphOutcome[] = [];
  const judges: NonNullable<DataflowReport["dora"]>[] = [];
  const machines: MachineReport[] = [];
  const notes = new Set<string>();
  let list: FindingList | undefined;

  // A setting that suits the changed graphs may not suit the others.
  const tip = (): string => (changedSince === undefined ? formatTip(outcomes, workspace.host, colors) : "");

  return {
    async add(inspection) {
      const { report, examined, machineFaults = [], proof, project } = inspection;
      const all = causesAmong(findingsIn(report), report.graph);
      const causes = quiet ? errorsOnly(all) : all;
      const findings = findingsOf(causes);
      if (findings.length > 0) {
        list ??= new (await import("../report/text")).FindingList(colors, verbose);
        list.add(causes, report.graph, sourcesOf([...examined.faults, ...machineFaults], proof));
      }
      outcomes.push(outcomeOf(inspection, findings));
      const machine = "machine" in report ? report.machine : undefined;
      if (machine) machines.push(machine);
      // The opening lines have named the dora that is here.
      const isShown = (from: string): boolean => !!machine?.dora && from === project.files.nameOf(machine.dora.path);
      if ("dora" in report && report.dora && !isShown(report.dora.from)) judges.push(report.dora);
      const setting = examined.flow?.setting;
      if (setting && !setting.registry) notes.add(PLAIN_MODE);
      const problem = setting?.registry?.distributions.length && setting.python().problem;
      if (problem) notes.add(`note: no pip source counts as installed, because ${printable(problem)}\n`);
      for (const path of ("written" in report && report.written) || []) print(`wrote ${printable(path)}\n`);
    },

    finish({ failures, unaffected }) {
      const since = printable(changedSince ?? "");
      if (outcomes.length === 0) {
        if (failures.length === 0)
          print(`${colors.bold(colors.green("ok"))}: no change since ${since} affects a graph\n`);
        return;
      }
      if (unaffected > 0)
        notes.add(`note: left out ${count(unaffected, "graph")} that no change since ${since} affects\n`);
      const findings = outcomes.flatMap((outcome) => outcome.findings);
      const isLongRun = outcomes.length > 1 && findings.length > 0;
      const parts = [
        !quiet && formatMachine(machines, workspace.host.nameOf, colors, verbose),
        list?.format(),
        !quiet && formatDora(judges) + [...notes].join("") + formatUnchecked(outcomes, verbose),
        isLongRun && formatCodeCounts(outcomes, colors) + tip(),
        formatSummary(findings, whatWasChecked(outcomes), colors, failures.length > 0),
      ];
      print(parts.filter(Boolean).join(""));
    },
  };
}
