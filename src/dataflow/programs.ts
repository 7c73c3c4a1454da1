// What dora would start for a node, and from where.
import { basename, dirname, isAbsolute, join, relative } from "node:path";
import { groupBy } from "../graph/digraph";
import { type Files, under } from "../source/files";
import { field, type Scalar, scalarField, type Tree } from "../source/tree";
import type { Dora } from "./dora/dora";
import type { Part } from "./dora/written-node";
import { derived, derivedFor, type Flow, type FlowNode, type OtherProgram, type Program, type Setting } from "./model";
import type { Manifest } from "./registry/manifest";
import { vettedFile } from "./registry/registry";

export function deployField({ written, scope }: FlowNode, name: string): Scalar | undefined {
  return scalarField(written.deploy ?? scope.deploy, name);
}

export function condaEnvironmentOf({ part }: Program): string | undefined {
  return part.runs === "python" ? scalarField(field(part.tree, "python"), "conda_env")?.text : undefined;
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

export function readProgram(
  node: FlowNode,
  part: Part,
  folder: string,
  dora: Dora,
  { platform }: Setting,
): Program | undefined {
  const { runs, program: at, tree } = part;
  const builds = node.scope.builds.concat(scalarField(tree, "build") ?? []);
  const args = runs === "path" ? scalarField(tree, "args") : undefined;
  const foreign = foreignOrigin(node, part, dora);
  if (foreign) return { origin: foreign[0], node, part, builds, args, at: foreign[1] };
  if (!at) return undefined;
  const isRerooted = node.scope.use && !isAbsolute(at.text);
  const fromGraph = isRerooted ? join(relative(folder, node.scope.folder), at.text) : at.text;
  const workingDir = deployField(node, "working_dir");
  const base = workingDir ? under(folder, workingDir.text) : folder;
  const path = under(base, runs === "shared-library" ? libraryFile(fromGraph, platform) : fromGraph);
  const mayBeCommand = runs === "path" && !/[\\/]/.test(fromGraph);
  const isScript = runs === "python" || (runs === "path" && fromGraph.endsWith(".py"));
  return { origin: "file", node, part, builds, args, at, relative: fromGraph, path, mayBeCommand, isScript };
}

export const hasPythonShebang = (path: string, files: Files): boolean =>
  /^#!.*\b(python|uv run)/.test(files.readStart(path) ?? "");

/** The real path of a manifest's source, if that is a file inside the root. */
export const vettedFileOf = derivedFor(
  (manifest: Manifest, { setting: { registry, files } }) => registry && vettedFile(manifest, registry.root, files),
);

const manifestsByFileOf = derived((flow) =>
  groupBy(flow.manifests.values(), (manifest) => vettedFileOf(manifest, flow)),
);

/** The real path of the file that a node runs, if there is one. */
export function fileRunBy(node: FlowNode, flow: Flow): string | undefined {
  const [program] = node.programs;
  return program?.origin === "file" ? flow.setting.files.realPath(program.path) : undefined;
}

/** The manifests whose source is the file that a node runs. */
export function manifestsRunBy(node: FlowNode, flow: Flow): readonly Manifest[] {
  const file = fileRunBy(node, flow);
  return (file && manifestsByFileOf(flow).get(file)) || [];
}
