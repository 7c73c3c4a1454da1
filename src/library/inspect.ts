// One graph, from its path or its text to its report. Every front end goes through here.
import { isAbsolute, resolve } from "node:path";
import { type ExaminedCampaign, examineCampaign } from "../campaign/examine";
import { type ExaminedFlow, examineDataflow } from "../dataflow/examine";
import { compilePlan, namedPlansOf, writablePath } from "../dataflow/lockstep/plan";
import { type Proof, prove } from "../findings/proof";
import { repair } from "../findings/repair";
import type { RuledFault } from "../findings/rule";
import { type SourceFile, Unreadable } from "../source/file";
import { under } from "../source/files";
import { type Dialect, dialectByName, isGraph } from "../workspace/dialect";
import { decode } from "../workspace/disk";
import type { Project, Workspace } from "../workspace/workspace";
import { replaceFile } from "../workspace/write";
import { campaignReport, dataflowReport } from "./present";
import type { Report } from "./reports";

export interface Inspection {
  readonly report: Report;
  readonly examined: ExaminedFlow | ExaminedCampaign;
  readonly proof: Proof;
  readonly file: SourceFile;
  readonly project: Project;
}

export interface Change {
  /** As a patch must name it. */
  readonly name: string;
  readonly before: string;
  readonly after: string;
}

type Outcome = Pick<Inspection, "report" | "examined" | "proof">;

function writePlans({ flow, faults }: ExaminedFlow): string[] {
  const plan =
    flow && faults.every((fault) => fault.severity !== "error" || fault.followUp) ? compilePlan(flow) : undefined;
  if (!flow || !plan) return [];
  return [...new Set(namedPlansOf(flow).flatMap(({ path }) => writablePath(path, flow) ?? []))].map((path) => {
    replaceFile(path, `${plan}\n`);
    return flow.setting.files.nameOf(path);
  });
}

function inspectDataflow(name: string, file: SourceFile | Unreadable, project: Project, workspace: Workspace): Outcome {
  const setting = workspace.dataflowSetting(project);
  const judged = examineDataflow(file, setting);
  const written = setting.writesPlan ? writePlans(judged) : [];
  const examined =
    written.length > 0 ? { ...judged, faults: judged.faults.filter((fault) => !fault.followUp) } : judged;
  const proof = prove(examined);
  const report = dataflowReport(name, (setting.registry && project.root) ?? null, examined.faults, proof, setting);
  return { examined, proof, report: written.length > 0 ? { ...report, written } : report };
}

function inspectCampaign(name: string, file: SourceFile | Unreadable, project: Project, workspace: Workspace): Outcome {
  const setting = workspace.campaignSetting(project);
  const examined = examineCampaign(file, setting);
  const proof = prove(examined);
  return { examined, proof, report: campaignReport(name, examined, proof, setting) };
}

function dialectOf(name: string, file: SourceFile | Unreadable): Dialect {
  return dialectByName(name) ?? (!(file instanceof Unreadable) && isGraph("campaign", file) ? "campaign" : "dataflow");
}

/** Judges the file `name`, or `content` as if it were saved there. */
export function inspect(workspace: Workspace, name: string, content?: string | Uint8Array): Inspection {
  const { options, base } = workspace;
  // The system resolves `link/..` in its own way, and dora would read the file that it finds.
  const path = name.includes("..") ? under(base, name) : resolve(base, name);
  const project = workspace.project(resolve(path));
  const { maxSize } = options;
  const file =
    content === undefined ? project.files.read(path, { name, maxSize }) : decode(content, path, name, maxSize);
  const judge = (options.dialect ?? dialectOf(name, file)) === "campaign" ? inspectCampaign : inspectDataflow;
  return { ...judge(name, file, project, workspace), file: file instanceof Unreadable ? file.at.file : file, project };
}

/** What applying every proven fix, until none is left, would change. */
export function changesFor({ examined, proof, file, project: { files } }: Inspection): Change[] {
  return Array.from(repair(examined, proof), ([path, after]) => {
    const before = path === file.path ? file : files.read(path);
    // `git apply` takes no link, no `./` and no absolute path.
    const name = files.nameOf(files.realPath(path) ?? path);
    return {
      name: isAbsolute(name) && path === file.path ? file.name : name,
      before: before instanceof Unreadable ? "" : before.content,
      after: after.content,
    };
  });
}

/** The files that a report points into, by the names that it gives them. */
export function sourcesOf(faults: readonly RuledFault[], proof?: Proof): Map<string, SourceFile> {
  const spans = [
    ...faults.flatMap(({ at, related = [] }) => [at, ...related.map((place) => place.at)]),
    ...[...new Set([...(proof?.best.values() ?? [])].flat())].flatMap((proven) => proven.edits),
  ];
  return new Map(spans.map(({ file }) => [file.name, file]));
}
