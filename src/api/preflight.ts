// `preflight`: the inspection of `validate`, and then what this machine adds to it.
import { namedDora } from "../dataflow/dora/dora";
import { filteredFaults, ruled } from "../dataflow/examine";
import { answeredNodesOf } from "../dataflow/machine/answers";
import { installedStartOf } from "../dataflow/machine/installed-code";
import { askedNodesOf } from "../dataflow/machine/questions";
import { uncheckedOnMachine } from "../dataflow/machine/unchecked";
import type { Flow, Setting } from "../dataflow/model";
import { DATAFLOW_RULES } from "../dataflow/rules";
import { MACHINE_CHECKS } from "../dataflow/rules/machine";
import type { FromFiles } from "../dataflow/rules/machine/rule";
import { faultsOfUnchecked, nodeUnchecked } from "../dataflow/rules/project/node-unchecked";
import type { Unchecked } from "../dataflow/unchecked";
import { readFlow } from "../dataflow/version/read-flow";
import { byPosition, type Finding, sortedFindings } from "../findings/finding";
import type { RuledFault } from "../findings/rule";
import { Unreadable } from "../source/file";
import { dataflowSetting } from "../workspace/dataflow-setting";
import { thisMachineOf } from "../workspace/this-machine";
import { inspectDataflow } from "./inspect-dataflow";
import type { Inspection, Opened } from "./inspection";
import type { MachineReport } from "./reports";
import type { SharedModules } from "./shared-modules";

const STOPS_START = new Set(
  [...DATAFLOW_RULES.filter((rule) => rule.stopsStart), ...MACHINE_CHECKS].map(({ code }) => code),
);

function settingOf({ workspace, project }: Opened): Setting {
  const setting = dataflowSetting(workspace, project);
  const thisMachine = thisMachineOf(workspace);
  const { path = "", version } = thisMachine.dora ?? {};
  const found =
    version && workspace.options.dora === undefined ? namedDora(version, setting.files.nameOf(path)) : undefined;
  return { ...setting, dora: found ?? setting.dora, thisMachine, installedStart: installedStartOf };
}

/** Notes the questions of all the graphs of a run, so that each interpreter answers them in one start. */
export function askAhead(graphs: Iterable<Opened>): void {
  for (const opened of graphs) {
    if (opened.dialect !== "dataflow" || opened.content instanceof Unreadable) continue;
    const flow = readFlow(opened.content, settingOf(opened));
    if (!(flow instanceof Unreadable)) askedNodesOf(flow);
  }
}

/** As `validate` does, but under the dora that is here, and with the installed copies of the nodes' code. */
export const inspectHere = (opened: Opened, shared?: SharedModules): Inspection =>
  inspectDataflow(opened, shared, settingOf(opened));

function* machineFaults(flow: Flow, fromFiles: FromFiles, unchecked: readonly Unchecked[]): Iterable<RuledFault> {
  for (const { code, check } of MACHINE_CHECKS)
    for (const fault of check(flow, fromFiles)) yield ruled(fault, { code, severity: "warning" }, flow);
  for (const fault of faultsOfUnchecked(flow.setting.deniesUnchecked ? unchecked : [], flow))
    yield ruled(fault, nodeUnchecked, flow);
}

function nodesReport(flow: Flow | undefined): MachineReport["nodes"] {
  return Object.fromEntries(
    (flow ? answeredNodesOf(flow) : []).map(({ program, interpreter, facts }) => [
      program.node.id,
      typeof facts === "string"
        ? { python: interpreter.python, version: null }
        : { python: facts.executable, version: facts.version },
    ]),
  );
}

/** The last step. It comes after the proof, so `preflight` offers the same fixes as `validate`. */
export function withMachine(inspection: Inspection): Inspection {
  const { report, examined, proof, workspace } = inspection;
  if ("result" in report) return inspection;
  const { flow } = examined;
  const doubts = flow ? uncheckedOnMachine(flow) : [];
  const faults = flow ? filteredFaults(machineFaults(flow, examined.faults, doubts), flow) : [];
  const added = sortedFindings(faults, proof, report.graph);
  // That two nodes disagree with each other is old news, once the machine has told which of them is wrong.
  const hasTold = faults.some(({ code, subject }) => code === "DORA_VERSION" && subject.node !== report.graph);
  const isStillNews = ({ code, node = "" }: Finding): boolean =>
    !hasTold || code !== "DORA_VERSION" || flow?.byId.get(node)?.isRemote !== false;
  const [errors, warnings] = [report.errors.filter(isStillNews), report.warnings.filter(isStillNews)];
  const stops = ({ code }: Finding): boolean => STOPS_START.has(code);
  const all = [...errors, ...warnings.filter(stops), ...added.errors, ...added.warnings].sort(byPosition(report.graph));
  const unchecked = [...(report.unchecked ?? []), ...doubts];
  const { dora } = thisMachineOf(workspace);
  return {
    ...inspection,
    machineFaults: faults,
    report: {
      ...report,
      ok: all.length === 0,
      errors: all,
      warnings: warnings.filter((warning) => !stops(warning)),
      ...(unchecked.length > 0 && { unchecked }),
      machine: { dora: dora ? { path: dora.path, version: dora.version ?? null } : null, nodes: nodesReport(flow) },
    },
  };
}
