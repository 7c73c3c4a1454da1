// The machine's halves of PATH_MISSING and PATH_NOT_RUNNABLE.
import { isAbsolute, join } from "node:path";
import { names, quoted } from "../../../findings/wording";
import { groupBy } from "../../../graph/digraph";
import { ifKnown } from "../../../project/unknown";
import { type AbsentProgram, absentProgramsOf } from "../../machine/absent-programs";
import { activateCommand, pasted, pathWord } from "../../machine/commands";
import { pythonChoicesOf } from "../../machine/interpreter";
import type { Flow } from "../../model";
import { absencesOf } from "../../project/absence";
import { productOf } from "../../project/products";
import { onProgram } from "../../rule";
import { forNodes, type MachineCheck } from "./rule";

function hintFor({ program, inactive }: AbsentProgram, flow: Flow): string {
  if (inactive) return `It is in an environment that is not active. Run ${pasted(activateCommand(inactive, flow))}.`;
  const product = ifKnown(productOf(program, flow));
  if (product?.tool !== "cargo")
    return "Build or install it, and put that command in the node's `build`, so that `dora build` makes it.";
  const profile = /(^|\/)release\//.test(program.relative) ? " --release" : "";
  const targets = /(^|\/)examples\/[^/]+$/.test(program.relative) ? " --examples" : "";
  const command = program.mayBeCommand
    ? `cargo install --path ${pathWord(product.folder, flow)}`
    : `cargo build${profile}${targets} --manifest-path ${pathWord(join(product.folder, "Cargo.toml"), flow)}`;
  return `Run ${pasted(command)}. With a \`build\` on the node, \`dora build\` would do that.`;
}

/** `validate` trusts that a person builds a target of the project, or activates its `.venv`. */
export const pathMissingHere: MachineCheck = {
  code: "PATH_MISSING",
  *check(flow, fromFiles) {
    const failed = new Set(fromFiles.flatMap(({ severity, subject }) => (severity === "error" && subject.node) || []));
    // With a registry, PATH_MISSING leaves a missing file to the rules about manifests.
    const isReported = ({ program }: AbsentProgram): boolean => {
      const absence = absencesOf(flow).get(program);
      return flow.setting.registry ? absence?.kind === "unbuilt" || failed.has(program.node.id) : absence !== undefined;
    };
    const absent = absentProgramsOf(flow).filter((each) => !each.awaitsBuild && !isReported(each));
    for (const same of groupBy(absent, ({ program, inactive }) => inactive ?? program.path).values()) {
      const [first] = same;
      const paths = names(new Set(same.map(({ program }) => program.at.text)));
      yield {
        ...onProgram(first.program),
        detail: `${forNodes(same, "runs", "run")} ${paths}, which dora would not find, and which no \`build\` makes`,
        hint: hintFor(first, flow),
      };
    }
  },
};

export const pythonAbsent: MachineCheck = {
  code: "PATH_NOT_RUNNABLE",
  *check(flow) {
    const { files } = flow.setting;
    const absent = [...pythonChoicesOf(flow)].flatMap(([program, choice]) =>
      choice.is === "absent" ? [{ program, ...choice }] : [],
    );
    for (const [python, same] of groupBy(absent, (each) => each.python)) {
      const [first] = same;
      const name = quoted(isAbsolute(python) ? files.nameOf(python) : python);
      yield {
        ...onProgram(first.program),
        detail: `${forNodes(same, "needs", "need")} the Python ${name}, which was not found`,
        hint: first.namedBy
          ? `The first line of ${quoted(files.nameOf(first.namedBy))} names it. If its environment was moved, make that anew and install the node again.`
          : "Activate the environment that the nodes are installed in, or name its Python with `--python PATH`.",
      };
    }
  },
};
