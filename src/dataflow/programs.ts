// What dora would start for a node, and from where.
import { basename, dirname, isAbsolute, join, relative } from "node:path";
import { groupBy } from "../graph/digraph";
import type { Span } from "../source/file";
import type { Files } from "../source/files";
import { under, withSlashes } from "../source/files";
import { memoize } from "../source/memo";
import { field, type Scalar, scalarField, type Tree } from "../source/tree";
import type { Dora } from "./dora/dora";
import type { Part } from "./dora/written-node";
import { derived, type Flow, type FlowNode } from "./model";
import type { Manifest } from "./registry/manifest";
import { vettedFile } from "./registry/registry";

export interface LocalProgram {
  readonly origin: "file";
  readonly node: FlowNode;
  readonly part: Part;
  readonly at: Scalar;
  /** As dora has it after a module has re-rooted it. */
  readonly relative: string;
  /** Absolute, with links not yet followed. */
  readonly path: string;
  /** With no such file, dora looks for a command of this name. */
  readonly mayBeCommand: boolean;
}

export interface OtherProgram {
  readonly origin: "git" | "hub" | "url" | "shell" | "dynamic" | "variable" | "ros2";
  readonly node: FlowNode;
  readonly part: Part;
  readonly at: Span;
}

export type Program = LocalProgram | OtherProgram;

export function deployField({ written, scope }: FlowNode, name: string): Scalar | undefined {
  return scalarField(written.deploy ?? scope.deploy, name);
}

export function condaEnvironmentOf({ part }: Program): string | undefined {
  return part.runs === "python" ? scalarField(field(part.tree, "python"), "conda_env")?.text : undefined;
}

export function buildsOf({ node, part }: Program): Scalar[] {
  const own = scalarField(part.tree, "build");
  return own ? [...node.scope.builds, own] : [...node.scope.builds];
}

function baseOf(node: FlowNode, flow: Flow): string {
  const workingDir = deployField(node, "working_dir");
  return workingDir ? under(flow.folder, workingDir.text) : flow.folder;
}

function foreignOrigin(node: FlowNode, part: Part, dora: Dora): [OtherProgram["origin"], Tree] | undefined {
  for (const origin of ["git", "hub", "ros2"] as const) {
    const value = field(node.written.tree, origin);
    if (value) return [origin, value];
  }
  const { program } = part;
  const source = part.tree === node.written.tree || part.runs !== "path" ? undefined : field(part.tree, "source");
  if (source?.kind === "mapping") return ["git", source];
  if (!program) return undefined;
  if (dora.has("anySchemeIsUrl") ? program.text.includes("://") : /^https?:\/\//.test(program.text))
    return ["url", program];
  if (part.runs !== "path") return undefined;
  if (program.text === "shell" || program.text === "dynamic") return [program.text, program];
  return program.text.includes("$") ? ["variable", program] : undefined;
}

function libraryFile(path: string, platform: string): string {
  const name = basename(path);
  if (platform === "win32") return join(dirname(path), `${name}.dll`);
  return join(dirname(path), `lib${name}${platform === "darwin" ? ".dylib" : ".so"}`);
}

export function programOf(node: FlowNode, part: Part, flow: Flow): Program | undefined {
  const foreign = foreignOrigin(node, part, flow.dora);
  if (foreign) return { origin: foreign[0], node, part, at: foreign[1] };
  const at = part.program;
  if (!at) return undefined;
  const isRerooted = node.scope.use && !isAbsolute(at.text);
  const fromGraph = isRerooted ? join(relative(flow.folder, node.scope.folder), at.text) : at.text;
  const path = under(
    baseOf(node, flow),
    part.runs === "shared-library" ? libraryFile(fromGraph, flow.setting.platform) : fromGraph,
  );
  const mayBeCommand = part.runs === "path" && !/[\\/]/.test(fromGraph);
  return { origin: "file", node, part, at, relative: fromGraph, path, mayBeCommand };
}

/** The node's own program, or one for each of its operators. */
export function programsOfNode(node: FlowNode, flow: Flow): Program[] {
  return node.written.parts.map((part) => programOf(node, part, flow)).filter((program) => program !== undefined);
}

export const programsOf = derived((flow): Program[] => flow.nodes.flatMap((node) => programsOfNode(node, flow)));

export const localProgramsOf = derived((flow) => programsOf(flow).filter((program) => program.origin === "file"));

export const hasPythonShebang = (path: string, files: Files): boolean =>
  /^#!.*\b(python|uv run)/.test(files.readStart(path) ?? "");

/** How a node must spell `path` to reach a file. */
export function pathTo(file: string, node: FlowNode): string {
  const isAbsoluteNow = isAbsolute(node.written.parts[0]?.program?.text ?? "");
  return withSlashes(isAbsoluteNow ? file : relative(node.scope.folder, file));
}

/** The real path of each manifest's source that is a file inside the root. */
export const vettedFilesOf = derived(({ setting: { registry, files } }) =>
  memoize((manifest: Manifest) => registry && vettedFile(manifest, registry.root, files)),
);

const manifestsByFileOf = derived((flow) =>
  groupBy(flow.setting.registry?.manifests.values() ?? [], vettedFilesOf(flow)),
);

/** The real path of the file that a node runs, if there is one. */
export function fileRunBy(node: FlowNode, flow: Flow): string | undefined {
  const [program] = programsOfNode(node, flow);
  return program?.origin === "file" ? flow.setting.files.realPath(program.path) : undefined;
}

/** The manifests whose source is the file that a node runs. */
export function manifestsRunBy(node: FlowNode, flow: Flow): readonly Manifest[] {
  const file = fileRunBy(node, flow);
  return (file && manifestsByFileOf(flow).get(file)) || [];
}
