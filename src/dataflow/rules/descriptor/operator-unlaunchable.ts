import { basename, extname } from "node:path";
import type { Span } from "../../../source/file";
import { field } from "../../../source/tree";
import type { WrittenNode } from "../../dora/written-node";
import { type DataflowRule, inNode } from "../../rule";
import { examplesIn } from "../../rule-examples";

const EXAMPLE = `nodes:
  - id: filters
    operators:
      - {id: blur, python: nodes/camera.py}
  - id: more-filters
    operators:
      - {id: crop, python: nodes/viewer.py}
`;

function* launchProblems({ tree, parts }: WrittenNode): Iterable<[at: Span, detail: string, hint: string]> {
  const list = field(tree, "operators");
  if (list?.kind === "list" && list.items.length === 0)
    yield [list, "`operators` is empty", "Add an operator, or remove the node."];
  const operators = parts.filter((part) => part.runs !== "path");
  const second = operators[1];
  if (second) {
    const detail = "dora's runtime does not start a node that has more than one operator";
    yield [second.program ?? second.tree, detail, "Give each operator a node of its own."];
  }
  for (const { runs, program, tree: operator } of operators) {
    if (runs === "wasm")
      yield [program ?? operator, "dora cannot run `wasm` operators", "Build it as a `shared-library`."];
    if (runs !== "shared-library" || !program || program.text.includes("://")) continue;
    if (basename(program.text).startsWith("lib") || extname(program.text) !== "") {
      yield [program, "dora adds `lib` and the extension to a library's name itself", "Write the name without them."];
    }
  }
}

export const operatorUnlaunchable: DataflowRule = {
  code: "OPERATOR_UNLAUNCHABLE",
  severity: "warning",
  stopsStart: true,
  summary: "dora accepts these operators, but cannot start them",
  why: "A runtime node cannot start with no operator, with more than one, or with `wasm`. dora says so only at launch.",
  remedy: "Give each operator a node of its own, and name a shared library without `lib` or an extension.",
  examples: examplesIn("plain", EXAMPLE, "  - id: more-filters\n    operators:\n", ""),
  *check(flow) {
    for (const node of flow.nodes) {
      for (const [at, detail, hint] of launchProblems(node.written)) yield { ...inNode(node, at), detail, hint };
    }
  },
};
