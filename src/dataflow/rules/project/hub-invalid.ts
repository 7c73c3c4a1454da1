import { respellings } from "../../../findings/respelling";
import { quoted } from "../../../findings/wording";
import { type Scalar, scalarField } from "../../../source/tree";
import { typingOf } from "../../contracts/port-types";
import { hubPackagesOf } from "../../contracts/read-by-dora";
import { breachesOf, breachFaults } from "../../remedies/breaches";
import { type DataflowRule, inNode } from "../../rule";
import { examplesIn } from "../../rule-examples";

const GRAPH = `nodes:
  - id: viewer
    hub: example/viewer@^1
    inputs:
      image: dora/timer/millis/50
`;

const withName = (reference: Scalar, name: string): string => reference.text.replace(/[\w.-]+(?=\s*(@|$))/, name);

export const hubInvalid: DataflowRule = {
  code: "HUB_INVALID",
  severity: "error",
  summary: "The hub index has no such package or version, or the node's ports differ from the package's",
  why:
    "dora refuses the whole dataflow. The index is the one that `--hub-index` or `hub_index` names, or else dora's " +
    "own copy. With neither, the node is listed as unchecked.",
  remedy: "Correct the reference, use only the package's ports, and wire each input that it requires.",
  examples: examplesIn("indexed", GRAPH, "@^1", "@^2"),
  *check(flow) {
    for (const [node, answer] of hubPackagesOf(flow)) {
      const reference = scalarField(node.written.tree, "hub");
      if (!reference || answer.kind === "unknown") continue;
      if (answer.kind === "refused") {
        const meant = (answer.near ?? []).map((name) => withName(reference, name));
        const remedies = () => respellings(reference, meant);
        yield { ...inNode(node, reference), detail: answer.detail, hint: answer.hint, remedies };
        continue;
      }
      const owner = quoted(answer.label);
      const [flaw] = typingOf(flow).flawsOf(answer);
      if (flaw) {
        yield {
          ...inNode(node, reference),
          detail: `dora refuses the index entry of ${owner}: ${flaw.detail}`,
          hint: "Use another version of the package, or have its entry corrected.",
          related: [{ message: "the fault in the entry", at: flaw.at }],
        };
      } else if (answer.contract) {
        yield* breachFaults(node, breachesOf(node, answer.contract), answer.contract, { owner, isOwn: false }, flow);
      }
    }
  },
};
