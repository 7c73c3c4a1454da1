// For a caller that cannot pass `--write-turn-plan`: the new plan as one more change of the patch.
import { examineDataflow } from "../dataflow/examine";
import { holdsPlan, plansToWrite, readPlan } from "../dataflow/lockstep/plan-file";
import type { Flow } from "../dataflow/model";
import { repair } from "../findings/repair";
import { overlay } from "../host/overlay";
import { SourceFile } from "../source/file";
import { type Change, changesFor, type Inspection } from "./inspection";

/** The fixed graph is judged as that flag would judge it, so the same guards hold. */
function plansAfter(fixed: ReadonlyMap<string, SourceFile>, { tree, setting }: Flow): SourceFile[] {
  const files = fixed.size > 0 ? overlay(setting.files, fixed) : setting.files;
  const graph = fixed.get(tree.file.path) ?? tree.file;
  const { flow, faults } = examineDataflow(graph, { ...setting, files, writesPlan: true });
  if (!flow || faults.some(({ severity, followUp }) => severity === "error" && !followUp)) return [];
  return plansToWrite(flow)
    .filter(({ path, text }) => holdsPlan(readPlan(path, flow), text.trimEnd()) !== true)
    .map(({ path, text }) => new SourceFile(path, files.nameOf(path), text));
}

export function changesWithPlan(inspection: Inspection): Change[] {
  const { examined, proof } = inspection;
  const changed = repair(examined, proof);
  const { flow } = examined;
  for (const plan of flow?.setting.registry ? plansAfter(changed, flow) : []) changed.set(plan.path, plan);
  return changesFor(inspection, changed);
}
