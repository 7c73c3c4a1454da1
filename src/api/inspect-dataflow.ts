import { isAbsolute } from "node:path";
import { type ExaminedFlow, examineDataflow } from "../dataflow/examine";
import { plansToWrite } from "../dataflow/lockstep/plan-file";
import type { Setting } from "../dataflow/model";
import { uncheckedOf } from "../dataflow/unchecked";
import { doraAround } from "../dataflow/version/read-flow";
import { sortedFindings } from "../findings/finding";
import { prove } from "../findings/proof";
import { dataflowSetting } from "../workspace/dataflow-setting";
import type { Inspection, Opened } from "./inspection";
import type { SharedModules } from "./shared-modules";

export { warmUp } from "../workspace/dataflow-setting";

function inspectionOf(opened: Opened, examined: ExaminedFlow, setting: Setting, written: string[] = []): Inspection {
  const { project, file } = opened;
  const proof = prove(examined);
  const { errors, warnings } = sortedFindings(examined.faults, proof, file.name);
  const versions = setting.registry?.distributions.map((name) => [name, setting.python().versions.get(name) ?? null]);
  const unchecked = examined.flow ? uncheckedOf(examined.flow) : [];
  const dora = examined.flow?.dora ?? doraAround(file, setting);
  const report = {
    ok: errors.length === 0,
    graph: file.name,
    root: (setting.registry && project.root) ?? null,
    errors,
    warnings,
    dist_state: Object.fromEntries(versions ?? []),
    ...(written.length > 0 && { written }),
    ...(project.configPath && { config: project.files.nameOf(project.configPath) }),
    ...(unchecked.length > 0 && { unchecked }),
    dora: { version: dora.version, from: dora.from },
  };
  return { ...opened, examined, proof, report };
}

/** Reads and judges. It writes nothing, whatever the options say. */
export function inspectDataflow(
  opened: Opened,
  shared?: SharedModules,
  setting = dataflowSetting(opened.workspace, opened.project),
): Inspection {
  const examined = examineDataflow(opened.content, setting);
  return inspectionOf(opened, shared?.guard(examined, opened.file.path) ?? examined, setting);
}

/** The step after an inspection: writes the turn plan, if the options ask for that and the graph has no other error. */
export function withPlanWritten(inspection: Inspection): Inspection {
  const { examined, project } = inspection;
  const { flow } = examined;
  if (!flow?.setting.writesPlan) return inspection;
  const faults = examined.faults.filter((fault) => !fault.followUp);
  const plans = faults.some((fault) => fault.severity === "error") ? [] : plansToWrite(flow);
  if (plans.length === 0) return inspection;
  for (const { path, text } of plans) project.machine.write(path, text);
  const written = plans.map(({ path }) => (isAbsolute(inspection.file.name) ? path : project.files.nameOf(path)));
  return inspectionOf(inspection, { ...examined, flow, faults }, flow.setting, written);
}
