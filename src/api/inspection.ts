// One graph on its way from a path or a text to a report.
import { dirname, isAbsolute, resolve } from "node:path";
import type { Campaign } from "../campaign/model";
import type { Flow } from "../dataflow/model";
import type { Proof } from "../findings/proof";
import { repair } from "../findings/repair";
import type { RuledFault } from "../findings/rule";
import type { Examined } from "../findings/trial";
import { withNewFolder } from "../host/new-folder";
import { decode } from "../source/decode";
import { ifReadable, type SourceFile, Unreadable } from "../source/file";
import { under } from "../source/files";
import { UsageError } from "../source/usage-error";
import { type Dialect, dialectByName, seemsLike } from "../workspace/dialect";
import type { Project, Workspace } from "../workspace/workspace";
import type { Report } from "./reports";

export interface Opened {
  readonly workspace: Workspace;
  readonly project: Project;
  readonly dialect: Dialect;
  readonly content: SourceFile | Unreadable;
  /** Empty when the content is unreadable. Its name is the path as it was given. */
  readonly file: SourceFile;
}

export interface Inspection extends Opened {
  readonly report: Report;
  /** It has no `flow` and no `campaign` when the file could not be read as a graph at all. */
  readonly examined: Examined & { readonly flow?: Flow; readonly campaign?: Campaign };
  readonly proof: Proof;
  /** What `preflight` found, beside the faults of `examined`. */
  readonly machineFaults?: readonly RuledFault[];
}

export interface Change {
  /** As a patch must name it. */
  readonly name: string;
  readonly before: string;
  readonly after: string;
}

/** Reads the file `name`, or takes `text` as if it were saved there. */
export function openGraph(workspace: Workspace, name: string, text?: string | Uint8Array): Opened {
  if (typeof name !== "string" || name === "")
    throw new UsageError("the path of a graph must be a string that is not empty");
  const { options, base } = workspace;
  // The system resolves `link/..` in its own way, and dora would read the file that it finds.
  const path = name.includes("..") ? under(base, name) : resolve(base, name);
  const around = workspace.project(resolve(path));
  const project = text === undefined ? around : { ...around, files: withNewFolder(around.files, dirname(path)) };
  const { maxSize } = options;
  const content = text === undefined ? project.files.read(path, { name, maxSize }) : decode(text, path, name, maxSize);
  const file = content instanceof Unreadable ? content.at.file : content;
  const dialect =
    options.dialect ?? dialectByName(name) ?? (seemsLike("campaign", file.text) ? "campaign" : "dataflow");
  return { workspace, project, dialect, content, file };
}

/** What applying every proven fix, until none is left, would change. */
export function changesFor(
  { examined, proof, file, project: { files } }: Inspection,
  changed: ReadonlyMap<string, SourceFile> = repair(examined, proof),
): Change[] {
  return Array.from(changed, ([path, after]) => {
    const before = path === file.path ? file : ifReadable(files.read(path));
    // `git apply` takes no link, no `./` and no absolute path.
    const name = files.nameOf(files.realPath(path) ?? path);
    return {
      name: isAbsolute(name) && path === file.path ? file.name : name,
      before: before?.content ?? "",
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
