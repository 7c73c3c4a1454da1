// One printer for each `--format`. Each takes the files one by one, so that a run never holds them all.

import { changesFor, type Inspection, sourcesOf } from "../api/inspection";
import { type FlatFinding, findingsIn } from "../api/reports";
import { count } from "../findings/wording";
import { githubLine, mirrorLine } from "../report/lines";
import { jsonLine, printable } from "../report/printable";
import { formatSummary } from "../report/summary";
import { stdoutColors } from "./colors";
import { print, printError } from "./terminal";

export interface Printer {
  add(inspection: Inspection): void | Promise<void>;
  finish?(): void;
}

const PLAIN_MODE = "note: no registry, so dataflows got only dora's own rules and the launch warnings (plain mode)\n";

function text(): Printer {
  const colors = stdoutColors();
  const seen: Pick<FlatFinding, "severity" | "fix">[] = [];
  const graphs: string[] = [];
  const notes = new Set<string>();
  let failed = 0;
  return {
    async add({ report, examined, proof }) {
      const findings = findingsIn(report);
      if (findings.length > 0) {
        const { formatFindings } = await import("../report/text");
        print(formatFindings(findings, report.graph, sourcesOf(examined.faults, proof), colors));
      }
      for (const { severity, fix } of findings) seen.push({ severity, fix });
      graphs.push(report.graph);
      failed += Number(!report.ok);
      const setting = "flow" in examined ? examined.flow?.setting : undefined;
      if (setting && !setting.registry) notes.add(PLAIN_MODE);
      const problem = setting?.registry?.distributions.length && setting.python().problem;
      if (problem) notes.add(`note: no pip source counts as installed, because ${printable(problem)}\n`);
      for (const path of ("written" in report && report.written) || []) print(`wrote ${printable(path)}\n`);
    },
    finish() {
      if (graphs.length === 0) return;
      const many = `${failed > 0 ? `${failed} of ` : ""}${count(graphs.length, "graph")}`;
      print([...notes].join("") + formatSummary(seen, graphs.length === 1 ? graphs.join() : many, colors));
    },
  };
}

async function sarif(): Promise<Printer> {
  const { sarifLog } = await import("../report/sarif");
  const findings: FlatFinding[][] = [];
  return {
    add: ({ report }) => void findings.push(findingsIn(report)),
    finish: () => print(jsonLine(sarifLog(findings.flat()))),
  };
}

async function patch(): Promise<Printer> {
  const { formatPatch } = await import("../report/patch");
  const patched = new Set<string>();
  return {
    add(inspection) {
      const changes = changesFor(inspection);
      // A module that two graphs share is patched for the first; a second diff of it would not apply.
      const fresh = changes.filter(({ name }) => !patched.has(name));
      for (const { name } of fresh) patched.add(name);
      print(formatPatch(fresh));
      for (const { name } of fresh.filter((change) => /^(\/|\.\.\/)/.test(change.name))) {
        printError(
          `${printable(name)}: \`git apply\` takes no path outside the working directory, so run both above this file\n`,
        );
      }
      const { ok, graph } = inspection.report;
      if (!ok && changes.length === 0)
        printError(`${printable(graph)}: no error has a proven fix; see the report for hints\n`);
    },
  };
}

export const PRINTERS = {
  text,
  json: (): Printer => ({ add: ({ report }) => print(jsonLine(report)) }),
  sarif,
  github: (): Printer => ({ add: ({ report }) => print(findingsIn(report).map(githubLine).join("")) }),
  patch,
};

export const harnessPrinter: Printer = {
  add({ report }) {
    print(jsonLine(report));
    printError(findingsIn(report).map(mirrorLine).join(""));
  },
};
