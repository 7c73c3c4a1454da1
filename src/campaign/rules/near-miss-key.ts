import { nearNames } from "../../findings/near-names";
import { respellings } from "../../findings/respelling";
import { names, quoted } from "../../findings/wording";
import { entriesOf, entryOf, type Tree } from "../../source/tree";
import { dependenciesIn, isString } from "../fields";
import { INPUT_MODES, KEYS } from "../format";
import type { Campaign } from "../model";
import { workersIn } from "../request";
import type { CampaignRule, Outcome, TargetFault } from "../rule";
import { examples } from "../rule-examples";
import { isKeySynonym } from "../synonyms";

export const nearMissKey: CampaignRule = {
  code: "CR102",
  severity: "warning",
  summary: "A key is nearly a known one",
  why: "Unknown keys are ignored, so a misspelt `depends_on` silently drops its dependencies, and `max_workers` sets nothing.",
  remedy: "Correct the key. Give a key of your own a less similar name.",
  examples: examples('"workers"', '"wokers"'),
  *check(campaign) {
    const { tree, nodes } = campaign;
    const outcomes = [
      ...nearMissesIn(tree, KEYS.campaign, campaign),
      ...nodes.flatMap((node) => nearMissesIn(node.tree, KEYS.node, campaign)),
      ...(["barrier", "continuation"] as const).flatMap((name) =>
        nearMissesIn(entryOf(tree, name)?.value, KEYS[name], campaign),
      ),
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

/** The keys that may be left out, each with a test of whether a value is meant for it. Nothing else would notice those. */
const OPTIONAL_KEYS = new Map<string, (value: Tree, campaign: Campaign) => boolean>([
  ["workers", (value) => value.kind === "mapping" || typeof workersIn(value) === "number"],
  [
    "provider",
    (value, { setting }) => isString(value) && Object.hasOwn(setting.policy.providers, value.text.trim().toLowerCase()),
  ],
  ["input_mode", (value) => isString(value) && INPUT_MODES.includes(value.text.trim())],
  ["depends_on", (value, { byLabel }) => dependenciesIn(value).some(({ label }) => byLabel.has(label))],
]);

function nearMissesIn(owner: Tree | undefined, known: readonly string[], campaign: Campaign): Outcome[] {
  return entriesOf(owner).flatMap(({ key, value }): Outcome[] => {
    if (known.includes(key.text)) return [];
    const synonymOf = known.filter(
      (name) => isKeySynonym(key.text, name) && OPTIONAL_KEYS.get(name)?.(value, campaign),
    );
    const isSynonym = synonymOf.length > 0;
    const meant = isSynonym ? synonymOf : ORDINARY_WORDS.has(key.text) ? [] : nearNames(key.text, known);
    if (meant.length === 0) return [];
    const fault: TargetFault = {
      at: key,
      detail: `the key ${quoted(key.text)} is ignored${isSynonym ? ": the format calls it" : ", and is nearly"} ${names(meant, "or")}`,
      hint: `Move its value to ${names(meant, "or")}. If the key is your own, give it a less similar name.`,
      remedies: () => respellings(key, meant, isSynonym ? "certain" : "declared"),
    };
    return [[key.text, fault]];
  });
}
