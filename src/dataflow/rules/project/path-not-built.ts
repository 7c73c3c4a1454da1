import { basename, join } from "node:path";
import type { RelatedPlace, Remedy } from "../../../findings/rule";
import { names, quoted } from "../../../findings/wording";
import type { Step } from "../../../project/build/step";
import type { Built, Product } from "../../../project/product";
import { relativePath } from "../../../source/files";
import type { Flow, LocalProgram } from "../../model";
import { absencesOf } from "../../project/absence";
import { buildOf, mayMoveTargets, needsExactTargetPath, wantedPathOf } from "../../project/builds";
import { programFolderOf, spellingOf } from "../../remedies/paths";
import { changeWord, wholeValue } from "../../remedies/words";
import { type DataflowRule, type FlowFault, inNode, onProgram } from "../../rule";
import { BUILT, examplesIn, PLAIN } from "../../rule-examples";

const MOST_CHOICES = 4;
const PROFILE_AND_NAME = /\/(debug|release)\/(examples\/)?[^/]+$/;

/** Keeps the folder as it is written where that may be right, since a target folder can be moved. */
function pathFor(built: Built, program: LocalProgram, flow: Flow): string | undefined {
  const { node, at } = program;
  const { ending, product } = built;
  const renamed = at.text.slice(0, -basename(at.text).length) + product.name;
  if (!ending) return !built.path && built.isCommand && renamed.includes("bin/") ? renamed : spellingOf(built, node);
  if (built.path && needsExactTargetPath(program, flow)) return spellingOf(built, node);
  if (renamed.endsWith(ending)) return renamed;
  const isMoved = product.tool === "cargo" && mayMoveTargets(program, flow);
  if (!isMoved) return spellingOf(built, node);
  return PROFILE_AND_NAME.test(renamed) ? renamed.replace(PROFILE_AND_NAME, () => ending) : undefined;
}

function remediesFor(program: LocalProgram, made: ReadonlyMap<string, Built>, flow: Flow): Remedy[] {
  const name = basename(wantedPathOf(program));
  return [...made].slice(0, made.size > MOST_CHOICES ? 0 : undefined).flatMap(([path, built]) => {
    const { product, isCommand } = built;
    if (product.isLibrary !== (program.part.runs === "shared-library")) return [];
    // Where only the build knows the folder, the bare name is no path to the program.
    if (!isCommand && pathFor(built, program, flow) === undefined) return [];
    const isSame =
      product.name === name ||
      (product.isLibrary && product.name === name.replace(/^lib|\.\w+$/g, "").replaceAll("-", "_"));
    return changeWord(wholeValue(program.at), path, isSame ? "certain" : "spelling");
  });
}

function relatedBuild(program: LocalProgram, isMeant: (step: Step) => unknown, flow: Flow): RelatedPlace[] {
  const { index = 0 } = buildOf(program, flow).steps.find(isMeant) ?? {};
  return program.builds.slice(index, index + 1).map((at) => ({ message: "the build", at }));
}

function otherProducts(program: LocalProgram, all: readonly Built[], flow: Flow): FlowFault {
  // `cargo install` leaves a copy in the target folder too. The installed one comes first.
  const products = new Map(all.toReversed().map((built) => [built.product, built]));
  const made = new Map(
    [...products.values()].reverse().map((built) => [pathFor(built, program, flow) ?? built.product.name, built]),
  );
  return {
    ...onProgram(program),
    detail: `the node's \`build\` makes ${names(made.keys(), "and", MOST_CHOICES)}, not ${quoted(program.at.text)}`,
    hint: "Name what the build makes, or change the build so that it makes this program.",
    related: relatedBuild(program, (step) => step.built?.some((each) => each === all[0]), flow),
    remedies: () => remediesFor(program, made, flow),
  };
}

function otherEnvironment(program: LocalProgram, environment: string, flow: Flow): FlowFault {
  const { node, at } = program;
  const folder = relativePath(programFolderOf(node), environment);
  const path = [folder, ...at.text.split(/[\\/]/).slice(-2)].join("/");
  return {
    ...inNode(node, at),
    detail: `the node's \`build\` installs into ${quoted(folder)}, so it does not make ${quoted(at.text)}`,
    hint: "Write the path into that environment. The members of a uv workspace share the `.venv` at its root.",
    related: relatedBuild(program, (step) => step.environment === environment, flow),
    remedies: () => changeWord(wholeValue(at), path, "certain"),
  };
}

function unpackaged(program: LocalProgram, product: Product, flow: Flow): FlowFault {
  const file = quoted(flow.setting.files.nameOf(join(product.folder, "pyproject.toml")));
  return {
    ...onProgram(program),
    detail: `uv does not install the command ${quoted(product.name)}, because ${file} does not make its project a package`,
    hint: "Add a `[build-system]` table to that file, or `package = true` under `[tool.uv]`.",
    related: relatedBuild(program, (step) => step.unpackaged?.includes(product), flow),
  };
}

export const pathNotBuilt: DataflowRule = {
  code: "PATH_NOT_BUILT",
  severity: "warning",
  stopsStart: true,
  summary: "A node's `build` makes programs, but not the one that the node runs",
  why: "dora does not check the path of a node that has a `build`. The build succeeds, and the launch then fails.",
  remedy: "Name what the build makes, in the folder of the same profile; or build the package that makes this program.",
  examples: examplesIn("plain", PLAIN.replace("path: nodes/viewer.py", BUILT), "debug/meter", "release/meter"),
  *check(flow) {
    for (const [program, absence] of absencesOf(flow)) {
      if (absence.kind === "unbuilt") yield otherProducts(program, absence.made, flow);
      if (absence.kind === "other environment") yield otherEnvironment(program, absence.environment, flow);
      if (absence.kind === "unpackaged") yield unpackaged(program, absence.product, flow);
    }
  },
};
