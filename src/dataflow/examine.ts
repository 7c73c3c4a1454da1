import { filterFaults } from "../findings/filter";
import type { RuledFault } from "../findings/rule";
import type { Examined } from "../findings/trial";
import { quoted } from "../findings/wording";
import { overlay } from "../host/overlay";
import { type SourceFile, Unreadable } from "../source/file";
import type { FlowFault } from "./dora/notes";
import { isIgnoredAt } from "./ignore-comments";
import { doubledInputsOf, type Flow, type Setting } from "./model";
import { readFlow } from "./read";
import type { Registry } from "./registry/registry";
import type { DataflowRule } from "./rule";
import { DATAFLOW_RULES } from "./rules";
import { pathNotPortable } from "./rules/path-not-portable";

export interface ExaminedFlow extends Examined {
  /** None when the file could not be read as a dataflow at all. */
  readonly flow: Flow | undefined;
}

function applies({ needs }: DataflowRule, { setting: { registry }, bridges }: Flow): boolean {
  if (needs === "nothing") return true;
  if (needs === "plain mode" || needs === "registry mode") return (needs === "registry mode") === !!registry;
  return registry?.faults.length === 0 && (needs === "manifests" || bridges.length > 0);
}

function withModuleUses({ related = [], within }: FlowFault): NonNullable<FlowFault["related"]> {
  const places = [...related];
  for (let use = within; use; use = use.outer)
    places.push({ message: `in the module that ${quoted(use.id)} uses`, at: use.at });
  return places;
}

function refusal(name: string, { at, detail, hint }: Unreadable): RuledFault {
  return { code: "GRAPH_INVALID", severity: "error", subject: { node: name }, at, detail, hint };
}

function ruled(fault: FlowFault, { code, severity }: DataflowRule): RuledFault {
  const related = fault.within && { related: withModuleUses(fault) };
  return { ...fault, code, severity: fault.severity ?? severity, ...related };
}

function* runRules(flow: Flow): Iterable<RuledFault> {
  const rules = DATAFLOW_RULES.filter((rule) => applies(rule, flow));
  let isValid = true;
  for (const rule of rules) {
    // Only a rule that needs manifests reads its second argument, and it applies only with a registry.
    for (const fault of rule.check(flow, flow.setting.registry as Registry)) {
      isValid &&= (fault.severity ?? rule.severity) !== "error";
      yield ruled(fault, rule);
    }
  }
  for (const rule of isValid ? rules : [])
    for (const fault of rule.checkIfValid?.(flow) ?? []) yield ruled(fault, rule);
}

const isWarningRule = (code: string): boolean =>
  DATAFLOW_RULES.some((rule) => rule.code === code && rule.severity === "warning");

function faultsOf(flow: Flow): RuledFault[] {
  const { file } = flow.tree;
  const { registry, filter } = flow.setting;
  // With a registry, the author of the graph is the party being checked.
  const isSilenced = ({ at, code }: RuledFault): boolean => !registry && isIgnoredAt(at, code) && isWarningRule(code);
  const { faults, overflow } = filterFaults(runRules(flow), { ...filter, isSilenced }, file);
  return overflow ? [...faults, refusal(file.name, overflow)] : faults;
}

export function examineDataflow(file: SourceFile | Unreadable, setting: Setting): ExaminedFlow {
  const flow = file instanceof Unreadable ? file : readFlow(file, setting);
  const source = file instanceof Unreadable ? file.at.file : file;
  const revise = (files: ReadonlyMap<string, SourceFile>): Examined =>
    examineDataflow(files.get(source.path) ?? file, {
      ...setting,
      isTrial: true,
      files: overlay(setting.files, files),
    });
  if (!(flow instanceof Unreadable)) {
    const faults = faultsOf(flow);
    // A path that is right on this machine may be wrong on the one that runs the node.
    const oddities = () => doubledInputsOf(flow) + faults.filter(({ code }) => code === pathNotPortable.code).length;
    return { flow, faults, size: flow.size, revise, oddities };
  }
  const registryFaults = (setting.registry?.faults ?? []).map(
    (fault): RuledFault => ({ ...fault, code: "GRAPH_INVALID", severity: "error" }),
  );
  return { flow: undefined, faults: [refusal(source.name, flow), ...registryFaults], size: source.text.length, revise };
}
