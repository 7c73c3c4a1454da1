// What a manifest can name as a node's source, so that the node as it is written passes PATH_MANIFEST_MISMATCH.
import { quoted } from "../../findings/wording";
import { pyprojectIn } from "../../project/pyproject/manifest";
import { normalizedName } from "../../project/pyproject/name";
import { isLauncher } from "../../project/python/command-line";
import { ifKnown, isUnknown, type Unknown } from "../../project/unknown";
import { leadsInside } from "../../source/files";
import type { Flow, FlowNode, LocalProgram, Program } from "../model";
import { buildOf } from "../project/builds";
import { productOf } from "../project/products";
import { sourceOf } from "../project/sources";
import { nameFromRoot } from "../registry/file-names";

/** The Python distributions that the node's build installs, as far as they may make its command. */
function distributionsFor(program: LocalProgram, flow: Flow): string[] {
  const product = ifKnown(productOf(program, flow));
  const own = product?.tool === "python" ? ifKnown(pyprojectIn(product.folder, flow.setting.files)) : undefined;
  return [...buildOf(program, flow).fromIndex, own?.name ?? ""];
}

function commandSource(program: LocalProgram, flow: Flow): string | Unknown {
  const command = program.relative;
  if (isLauncher(command))
    return { reason: `${quoted(command)} runs whatever \`args\` names; make the program itself the \`path\`` };
  const isOwnName = distributionsFor(program, flow).some((name) => normalizedName(name) === normalizedName(command));
  if (isOwnName) return `pip:${command}`;
  return { reason: `${quoted(command)} is no file, and no Python distribution of that name is known to make it` };
}

function sourceOfProgram(program: Program, flow: Flow, root: string): string | Unknown {
  const { files } = flow.setting;
  if (program.origin !== "file") {
    const start = sourceOf(program, flow);
    return isUnknown(start) ? start : { reason: "its program is no file of the project" };
  }
  const file = files.kind(program.path) === "file" ? files.realPath(program.path) : undefined;
  const written = quoted(program.at.text);
  if (file && leadsInside(root, file, files)) return nameFromRoot(file, root, files);
  if (file) return { reason: `${written} lies outside the root` };
  if (files.kind(program.path)) return { reason: `${written} is a folder here, which dora would try to run` };
  if (program.mayBeCommand && !program.relative.endsWith(".py")) return commandSource(program, flow);
  return { reason: `${written} is no file; if a build makes it, build it first` };
}

/** One source for each program of the node: an operator has its own. */
export function sourcesFor(node: FlowNode, flow: Flow, root: string): (string | Unknown)[] {
  const { programs } = node;
  if (programs.length === 0) return [{ reason: "it names no program" }];
  return programs.map((program) => sourceOfProgram(program, flow, root));
}
