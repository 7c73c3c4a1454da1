import { nearNames } from "../../findings/near-names";
import { names, quoted } from "../../findings/wording";
import { rewrite } from "../../source/restyle";
import { entriesOf, entryOf, type Tree } from "../../source/tree";
import { KEYS } from "../format";
import type { CampaignRule, Outcome } from "../rule";
import { examples } from "../rule-examples";

export const nearMissKey: CampaignRule = {
  code: "CR102",
  severity: "warning",
  summary: "A key is nearly a known one",
  why: "Unknown keys are ignored, so a misspelt `depends_on` drops its dependencies without a word.",
  remedy: "Correct the key. Give a key of your own a name that is less alike.",
  examples: examples('"workers"', '"wokers"'),
  *check({ tree, nodes }) {
    const outcomes = [
      ...slipsIn(tree, KEYS.campaign),
      ...nodes.flatMap((node) => slipsIn(node.tree, KEYS.node)),
      ...(["barrier", "continuation"] as const).flatMap((name) => slipsIn(entryOf(tree, name)?.value, KEYS[name])),
    ];
    yield* outcomes.length > 0 ? outcomes : [["campaign", "no key is a near miss of a known one"] as const];
  },
};

/** Words that people choose for keys of their own, though a known key is near. */
const ORDINARY_WORDS = new Set([
  "notes",
  "modes",
  "rule",
  "input",
  "plan",
  "schema",
  "campaign",
  "case",
  "expected",
  "group",
  "next",
]);

function slipsIn(owner: Tree | undefined, known: readonly string[]): Outcome[] {
  return entriesOf(owner).flatMap(({ key }): Outcome[] => {
    const near = known.includes(key.text) || ORDINARY_WORDS.has(key.text) ? [] : nearNames(key.text, known);
    if (near.length === 0) return [];
    const fault = {
      at: key,
      detail: `the key ${quoted(key.text)} is ignored, and is nearly ${names(near, "or")}`,
      hint: `Move its value to ${names(near, "or")}; or, if the key is your own, name it less alike.`,
      remedies: () =>
        near.map((name) => ({
          title: `change ${quoted(key.text)} to ${quoted(name)}`,
          edits: [rewrite(key, name)],
          uncovers: true,
        })),
    };
    return [[key.text, fault]];
  });
}
