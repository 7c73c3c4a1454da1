import { respelling } from "../../../findings/respelling";
import { quoted } from "../../../findings/wording";
import { nodesWithCodeOf } from "../../code/code";
import { misspeltEnvOf } from "../../code/env";
import { contractsOf } from "../../contracts/node-contract";
import { type DataflowRule, inNode } from "../../rule";
import { examplesIn, IRRIGATION } from "../../rule-examples";
import { listed } from "./wording";

export const envUnread: DataflowRule = {
  code: "ENV_UNREAD",
  severity: "warning",
  summary: "A node's `env` sets a variable that it never reads, and leaves a very similar one unset",
  why: "The node runs with its default, and the setting silently has no effect.",
  remedy: "Spell the key as the node's code or contract does.",
  examples: examplesIn("irrigation", IRRIGATION, "DRY_BELOW", "DRY_BELWO"),
  *check(flow) {
    const [withCode, withContract] = [nodesWithCodeOf(flow), contractsOf(flow)];
    for (const node of flow.nodes.filter((each) => withCode.has(each) || withContract.has(each))) {
      for (const { key, near, isOpen } of misspeltEnvOf(node, flow)) {
        yield {
          ...inNode(node, key),
          detail: `${quoted(node.id)} never reads ${quoted(key.text)}; it reads ${listed(near)}, which the graph does not set`,
          hint: "Spell the key as the node does, or remove it.",
          related: near.map(({ text, at }) => ({ message: `the node reads ${quoted(text)}`, at })),
          remedies: () =>
            near.map(({ text }) => ({ ...respelling(key, text, isOpen ? undefined : "code"), uncovers: true })),
        };
      }
    }
  },
};
