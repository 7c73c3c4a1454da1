import { type ExaminedFlow, examineDataflow } from "../dataflow/examine";
import { compilePlan, namedPlansOf, writablePath } from "../dataflow/lockstep/plan";
import { sortedFindings } from "../findings/finding";
import { prove } from "../findings/proof";
import { dataflowSetting, warmUp } from "../workspace/dataflow-setting";
import { replaceFile } from "../workspace/write";
import type { Inspection, Opened } from "./inspection";

function writePlans({ flow, faults }: ExaminedFlow): string[] {
  const isSound = faults.every((fault) => fault.severity !== "error" || fault.followUp);
  const plan = flow && isSound ? compilePlan(flow) : undefined;
  if (!flow || !plan) return [];
  const paths = new Set(namedPlansOf(flow).flatMap(({ path }) => writablePath(path, flow) ?? []));
  for (const path of paths) replaceFile(path, `${plan}\n`);
  return Array.from(paths, flow.setting.files.nameOf);
}

/** The same, a little sooner for the first graph of a run. */
export async function inspectDataflowAsync(opened: Opened): Promise<Inspection> {
  await warmUp(opened.workspace, opened.project);
  return inspectDataflow(opened);
}

export function inspectDataflow(opened: Opened): Inspection {
  const { workspace, project, content, file } = opened;
  const setting = dataflowSetting(workspace, project);
  const judged = examineDataflow(content, setting);
  const written = setting.writesPlan ? writePlans(judged) : [];
  const examined =
    written.length > 0 ? { ...judged, faults: judged.faults.filter((fault) => !fault.followUp) } : judged;
  const proof = prove(examined);
  const { errors, warnings } = sortedFindings(examined.faults, proof, file.name);
  const versions = setting.registry?.distributions.map((name) => [name, setting.python().versions.get(name) ?? null]);
  const report = {
    ok: errors.length === 0,
    graph: file.name,
    root: (setting.registry && project.root) ?? null,
    errors,
    warnings,
    dist_state: Object.fromEntries(versions ?? []),
    ...(written.length > 0 && { written }),
  };
  return { ...opened, examined, proof, report };
}
