import { filterFaults } from "../findings/filter";
import { asErrors, type Fault, type RelatedPlace, type RuledFault } from "../findings/rule";
import type { Examined, Focus } from "../findings/trial";
import { quoted } from "../findings/wording";
import { overlay } from "../host/overlay";
import { type SourceFile, Unreadable } from "../source/file";
import { isIgnoredAt } from "./ignore-comments";
import { doubledInputsOf, type Flow, type Setting, unportableCountOf } from "./model";
import { withReleaseCaveat } from "./project/releases";
import type { DataflowRule, FlowFault } from "./rule";
import { DATAFLOW_RULES } from "./rules";
import { readFlow } from "./version/read-flow";

export interface ExaminedFlow extends Examined {
  /** None when the file could not be read as a dataflow at all. */
  readonly flow: Flow | undefined;
}

function applies({ needs }: DataflowRule, { setting: { registry }, bridges }: Flow): boolean {
  if (!needs) return true;
  if (needs === "plain mode" || needs === "registry mode") return (needs === "registry mode") === !!registry;
  return registry?.faults.length === 0 && (needs === "manifests" || bridges.length > 0);
}

function withModuleUses({ related = [], within }: FlowFault): RelatedPlace[] {
  const places = [...related];
  for (let use = within; use; use = use.outer)
    places.push({ message: `in the module that ${quoted(use.id)} uses`, at: use.at });
  return places;
}

const refusal = ({ name }: SourceFile, why: Unreadable): Fault => ({ subject: { node: name }, ...why });

type Ruling = Pick<DataflowRule, "code" | "severity" | "mayReportErrors">;

function mayFail(rule: Ruling, flow: Flow): boolean {
  return rule.severity === "error" || rule.mayReportErrors?.(flow) === true;
}

export function ruled(fault: FlowFault, rule: Ruling, flow: Flow): RuledFault {
  const related = fault.within && { related: withModuleUses(fault) };
  const severity = fault.severity && mayFail(rule, flow) ? fault.severity : rule.severity;
  return { code: rule.code, ...fault, severity, ...related };
}

function rulesFor(flow: Flow, focus: Focus | undefined): DataflowRule[] {
  const isWanted = (rule: DataflowRule): boolean =>
    !focus || flow.setting.filter.strict || focus.has(rule.code) || rule.blocksFixes || mayFail(rule, flow);
  return DATAFLOW_RULES.filter((rule) => applies(rule, flow) && isWanted(rule));
}

function* runRules(rules: readonly DataflowRule[], flow: Flow): Iterable<RuledFault> {
  let isValid = true;
  for (const rule of rules) {
    for (const found of rule.check(flow)) {
      const fault = ruled(withReleaseCaveat(found, flow), rule, flow);
      isValid &&= fault.severity !== "error";
      yield fault;
    }
  }
  for (const rule of isValid ? rules : [])
    for (const fault of rule.checkIfValid?.(flow) ?? []) yield ruled(fault, rule, flow);
}

const BLOCKING_CODES = new Set(DATAFLOW_RULES.filter((rule) => rule.blocksFixes).map(({ code }) => code));

/** Counts what is legal, but changes the meaning of a graph: inputs with one source, and some warnings. */
function sideEffectsIn({ flow, faults }: Pick<ExaminedFlow, "flow" | "faults">): number {
  return (
    (flow ? doubledInputsOf(flow) + unportableCountOf(flow) : 0) +
    faults.filter(({ code }) => BLOCKING_CODES.has(code)).length
  );
}

const isErrorRule = (code: string): boolean =>
  DATAFLOW_RULES.some((rule) => rule.code === code && rule.severity === "error");

/** Without the warnings that are turned off, and within the limit of a report. */
export function filteredFaults(found: Iterable<RuledFault>, flow: Flow): RuledFault[] {
  const { file } = flow.tree;
  const { registry, filter } = flow.setting;
  // With a registry, the author of the graph is the party being checked.
  const isSilenced = ({ at, code }: RuledFault): boolean => !registry && isIgnoredAt(at, code) && !isErrorRule(code);
  const { faults, overflow } = filterFaults(found, { isSilenced, ...filter }, file);
  return overflow ? [...faults, ...asErrors([refusal(file, overflow)])] : faults;
}

export function examineDataflow(file: SourceFile | Unreadable, setting: Setting, focus?: Focus): ExaminedFlow {
  const flow = file instanceof Unreadable ? file : readFlow(file, setting);
  const source = file instanceof Unreadable ? file.at.file : file;
  // A fix is tried under the version that judged the graph, even where the edit would let another one judge.
  const dora = flow instanceof Unreadable ? setting.dora : flow.dora;
  const revise: Examined["revise"] = (files, next) =>
    examineDataflow(
      files.get(source.path) ?? file,
      { ...setting, dora, isTrial: true, files: overlay(setting.files, files) },
      next,
    );
  if (flow instanceof Unreadable) {
    const faults = asErrors([refusal(source, flow), ...(setting.registry?.faults ?? [])]);
    return { flow: undefined, faults, size: source.text.length, revise };
  }
  const faults = filteredFaults(runRules(rulesFor(flow, focus), flow), flow);
  const hasSideEffectsSince = (before: ExaminedFlow) => sideEffectsIn({ flow, faults }) > sideEffectsIn(before);
  return { flow, faults, size: flow.size, revise, hasSideEffectsSince };
}
