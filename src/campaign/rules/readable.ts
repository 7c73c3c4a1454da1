import { quoted } from "../../findings/wording";
import { repeatedEntries, type Tree } from "../../source/tree";
import type { CampaignRule, TargetFault } from "../rule";
import { examples } from "../rule-examples";

export const readable: CampaignRule = {
  code: "CR000",
  severity: "error",
  summary: "The file is not one readable JSON object",
  why: "No other rule can check a file that is unreadable, past a limit or not a JSON object. A repeated key is refused too, because JSON readers disagree on which value wins.",
  remedy: "Save one JSON object as UTF-8, with each key once.",
  examples: examples('"workers": 2,', '"workers": 2,\n  "workers": 50,'),
  *check({ written }) {
    for (const fault of repeatedKeys(written)) yield ["campaign", fault];
  },
};

export function* repeatedKeys(tree: Tree): Iterable<TargetFault> {
  const waiting = [tree];
  for (const each of waiting) {
    if (each.kind === "list") for (const item of each.items) waiting.push(item);
    if (each.kind !== "mapping") continue;
    for (const { value } of each.entries) if (value.kind !== "scalar") waiting.push(value);
    for (const [earlier, { key }] of repeatedEntries(each)) {
      const related = [{ message: "first written here", at: earlier.key }];
      yield { at: key, detail: `the key ${quoted(key.text)} is repeated`, hint: "Keep one of the two.", related };
    }
  }
}
