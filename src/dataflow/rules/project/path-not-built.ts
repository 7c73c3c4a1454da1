import { basename } from "node:path";
import { examplePair, type Remedy } from "../../../findings/rule";
import { names, quoted } from "../../../findings/wording";
import type { Built } from "../../../project/product";
import type { Flow } from "../../model";
import { buildsOf, type LocalProgram } from "../../programs";
import { absencesOf } from "../../project/absence";
import { buildOf, wantedPathOf } from "../../project/builds";
import { spellingOf } from "../../remedies/paths";
import { changeWord, wholeValue } from "../../remedies/words";
import { type DataflowRule, inNode } from "../../rule";
import { PLAIN } from "../../rule-examples";

const MOST_CHOICES = 4;

/** Keeps the folder as it is written where that is right, since Cargo's target folder may have been moved. */
function pathFor(built: Built, program: LocalProgram, flow: Flow): string | undefined {
  const { node, at } = program;
  const renamed = at.text.slice(0, -basename(at.text).length) + built.product.name;
  const keepsFolder = built.ending
    ? renamed.endsWith(built.ending)
    : !built.path && built.isCommand && renamed.includes("bin/");
  return keepsFolder ? renamed : spellingOf(built, node, flow);
}

function remediesFor(program: LocalProgram, made: ReadonlyMap<string, Built>, flow: Flow): Remedy[] {
  const name = basename(wantedPathOf(program, flow));
  return [...made].slice(0, made.size > MOST_CHOICES ? 0 : undefined).flatMap(([path, { product }]) => {
    if (product.isLibrary !== (program.part.runs === "shared-library")) return [];
    const isSame =
      product.name === name ||
      (product.isLibrary && product.name === name.replace(/^lib|\.\w+$/g, "").replaceAll("-", "_"));
    return changeWord(wholeValue(program.at), path, { evidence: isSame ? "certain" : "declared" });
  });
}

export const pathNotBuilt: DataflowRule = {
  code: "PATH_NOT_BUILT",
  severity: "warning",
  stopsStart: true,
  needs: "nothing",
  summary: "A node's `build` makes programs, but not the one that the node runs",
  why: "dora does not check the path of a node that has a `build`. The build succeeds, and the launch then fails.",
  remedy: "Name what the build makes, in the folder of the same profile; or build the package that makes this program.",
  examples: {
    ...examplePair(
      PLAIN.replace(
        "path: nodes/viewer.py",
        "build: cargo build --manifest-path meter/Cargo.toml\n    path: meter/target/debug/meter",
      ),
      "debug/meter",
      "release/meter",
    ),
    setup: { project: "plain" },
  },
  *check(flow) {
    for (const [program, absence] of absencesOf(flow)) {
      if (absence.kind !== "unbuilt") continue;
      // `cargo install` leaves a copy in the target folder too. The installed one comes first.
      const products = new Map(absence.made.toReversed().map((built) => [built.product, built]));
      const made = new Map(
        [...products.values()].reverse().map((built) => [pathFor(built, program, flow) ?? built.product.name, built]),
      );
      const { index = 0 } =
        buildOf(program, flow).steps.find((step) => step.built?.some((each) => each === absence.made[0])) ?? {};
      yield {
        ...inNode(program.node, program.at),
        detail: `the node's \`build\` makes ${names(made.keys(), "and", MOST_CHOICES)}, not ${quoted(program.at.text)}`,
        hint: "Name what the build makes, or change the build so that it makes this program.",
        related: buildsOf(program)
          .slice(index, index + 1)
          .map((at) => ({ message: "the build", at })),
        remedies: () => remediesFor(program, made, flow),
      };
    }
  },
};
