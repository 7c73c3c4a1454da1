import { isAbsolute, resolve } from "node:path";
import { asCertain, examplePair, type Remedy } from "../../../findings/rule";
import { quoted } from "../../../findings/wording";
import { normalizedName } from "../../../project/pyproject/name";
import { partAt } from "../../../source/data";
import { nameFrom } from "../../../source/files";
import { rewrite } from "../../../source/restyle";
import type { Flow, OtherProgram, Program } from "../../model";
import { deployField, manifestsRunBy, vettedFileOf } from "../../programs";
import { distributionOf, type Manifest } from "../../registry/manifest";
import { fleetStampOf } from "../../registry/registry";
import { MOST_CANDIDATES } from "../../remedies/feeds";
import { hasOwnProgram } from "../../remedies/own-program";
import { pathFor, renaming } from "../../remedies/rename";
import { type DataflowRule, onNode } from "../../rule";
import { CAMERA } from "../../rule-examples";

const ELSEWHERE: Record<OtherProgram["origin"], string> = {
  git: "code from a git repository",
  hub: "a hub package",
  url: "a download",
  shell: "a shell command",
  dynamic: "whatever process attaches",
  variable: "a path that a variable decides",
  ros2: "dora's ros2 bridge",
};

/** What dora would run in place of the manifest's source, or nothing when it would run that. */
function otherProgram(program: Program, manifest: Manifest, flow: Flow): string | undefined {
  const { source } = manifest;
  const [file, distribution] = [vettedFileOf(manifest, flow), distributionOf(source)];
  // SOURCE_INVALID reports a source that is neither.
  if (!file && !distribution) return undefined;
  if (program.origin !== "file") return ELSEWHERE[program.origin];
  const { files, registry } = flow.setting;
  const { text } = program.at;
  if (distribution && [source, distribution, normalizedName(distribution)].includes(program.relative)) {
    return files.kind(program.path) ? `the local ${quoted(text)}, which hides the installed command` : undefined;
  }
  if (file && files.realPath(program.path) === file) return undefined;
  if (deployField(program.node, "working_dir")) return `${quoted(text)} in its \`working_dir\``;
  if (!file || isAbsolute(text) || files.kind(program.path)) return quoted(text);
  const fromRoot = nameFrom(files.realPath(registry?.root ?? "") ?? "", resolve(program.path));
  return fromRoot === text
    ? quoted(text)
    : `${quoted(fromRoot)}, because ${quoted(program.part.runs)} starts at the graph's folder`;
}

/** Either the path or the id is wrong. */
function remediesFor({ node, part }: Program, path: string, flow: Flow): Remedy[] {
  const title = `set ${quoted(part.runs)} to ${quoted(path)}`;
  const repointings = part.program ? [{ title, edits: [rewrite(part.program, path)] }] : [];
  const others = node.isGuard ? [] : manifestsRunBy(node, flow).slice(0, MOST_CANDIDATES);
  return [
    ...(hasOwnProgram(node, node.manifest, flow) ? repointings : repointings.map(asCertain)),
    ...others.map(({ id }) => asCertain(renaming(node, id + fleetStampOf(node.id), flow))),
  ];
}

export const pathManifestMismatch: DataflowRule = {
  code: "PATH_MANIFEST_MISMATCH",
  severity: "error",
  needs: "manifests",
  summary: "A vetted id would run other code than its manifest's source",
  why:
    "dora launches the node's `path`, never the manifest's `source`. Another file, `git`, `hub`, a URL, `shell`, " +
    "`dynamic`, a variable or a `working_dir` would run unvetted code with the rights of a vetted id.",
  remedy:
    "Make `path` lead from the graph's own folder to the source. A graph that is copied elsewhere needs absolute paths.",
  examples: examplePair(CAMERA, "camera.py", "recorder.py"),
  *check(flow) {
    for (const program of flow.programs) {
      const { node, part } = program;
      const { manifest } = node;
      const actual = manifest && otherProgram(program, manifest, flow);
      if (!manifest || !actual) continue;
      const right = pathFor(manifest, node, flow);
      const isMoved = ["git", "hub", "ros2"].includes(program.origin) || deployField(node, "working_dir");
      const removal = isMoved
        ? `Remove ${quoted(program.origin === "file" ? `${flow.dora.deployKey}.working_dir` : program.origin)}, and set`
        : "Set";
      yield {
        ...onNode(node),
        at: program.at,
        detail: `${quoted(node.id)} would run ${actual}, but its manifest vouches for ${quoted(manifest.source)}`,
        hint:
          right === part.program?.text && !isMoved
            ? `Rename the local ${quoted(right)}.`
            : `${removal} ${quoted(part.runs)} to ${quoted(right)}.`,
        related: [{ message: "the vetted source", at: partAt(manifest.tree, ["source"]) }],
        remedies: () => remediesFor(program, right, flow),
      };
    }
  },
};
