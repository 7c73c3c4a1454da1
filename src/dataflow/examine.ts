import type { RuledFault } from "../findings/rule";
import type { Examined } from "../findings/trial";
import { code } from "../findings/wording";
import { type SourceFile, Unreadable } from "../source/file";
import { overlay } from "../source/files";
import { MAX_FINDINGS } from "../source/limits";
import type { FlowFault } from "./dora/notes";
import type { Flow, Setting } from "./model";
import { readFlow } from "./read";
import type { DataflowRule } from "./rule";
import { DATAFLOW_RULES } from "./rules";

export interface ExaminedFlow extends Examined {
  /** None when the file could not be read as a dataflow at all. */
  readonly flow: Flow | undefined;
}

function faultsOf(rule: DataflowRule, flow: Flow, earlier: readonly RuledFault[]): ReturnType<DataflowRule["check"]> {
  const { registry } = flow.setting;
  switch (rule.needs) {
    case "manifests":
    case "a bridge": {
      const applies = registry?.faults.length === 0 && (rule.needs === "manifests" || flow.bridges.length > 0);
      return applies ? rule.check(flow, registry, earlier) : [];
    }
    default:
      return rule.needs === (registry ? "plain mode" : "registry mode") ? [] : rule.check(flow);
  }
}

function withModuleUses({ related = [], within }: FlowFault): NonNullable<FlowFault["related"]> {
  const places = [...related];
  for (let use = within; use; use = use.outer)
    places.push({ message: `in the module that ${code(use.id)} uses`, at: use.at });
  return places;
}

function refusal(name: string, { at, detail, hint }: Unreadable): RuledFault {
  return { code: "GRAPH_INVALID", severity: "error", subject: { node: name }, at, detail, hint };
}

function runRules(flow: Flow): RuledFault[] {
  const { ignoredWarnings, strict } = flow.setting;
  const { file } = flow.tree;
  const faults: RuledFault[] = [];
  for (const rule of DATAFLOW_RULES) {
    for (const fault of faultsOf(rule, flow, faults)) {
      const severity = fault.severity ?? rule.severity;
      if (severity === "warning" && ignoredWarnings.includes(rule.code)) continue;
      if (faults.length === MAX_FINDINGS) {
        const detail = `the report stops at its limit of ${MAX_FINDINGS} findings`;
        return [...faults, refusal(file.name, new Unreadable(file.top, detail, "Mend these, and validate again."))];
      }
      faults.push({ ...fault, code: rule.code, severity, ...(fault.within && { related: withModuleUses(fault) }) });
    }
  }
  return strict ? faults.map((fault) => ({ ...fault, severity: "error" })) : faults;
}

export function examineDataflow(file: SourceFile | Unreadable, setting: Setting): ExaminedFlow {
  const flow = file instanceof Unreadable ? file : readFlow(file, setting);
  const source = file instanceof Unreadable ? file.at.file : file;
  const revise = (files: ReadonlyMap<string, SourceFile>): Examined =>
    examineDataflow(files.get(source.path) ?? file, { ...setting, files: overlay(setting.files, files) });
  if (!(flow instanceof Unreadable)) return { flow, faults: runRules(flow), size: flow.size, revise };
  const registryFaults = (setting.registry?.faults ?? []).map(
    (fault): RuledFault => ({ ...fault, code: "GRAPH_INVALID", severity: "error" }),
  );
  return { flow: undefined, faults: [refusal(source.name, flow), ...registryFaults], size: source.text.length, revise };
}
