import { Validator } from "@cfworker/json-schema";
import { expect, test } from "vitest";
import { ValidationResult, validateCampaign, validateText } from "../../dist/index.mjs";
import { CAMPAIGN, HOME, patched, textOf } from "../support/project.mjs";

/** The example campaign, whose first nodes name the given providers. */
function mixed(providers, change = {}) {
  const campaign = { ...JSON.parse(CAMPAIGN), ...change };
  for (const [index, provider] of providers.entries()) campaign.nodes[index].provider = provider;
  return campaign;
}
const outcomes = (campaign, options) =>
  validateCampaign(campaign, options)
    .decisions.filter(({ rule_id }) => rule_id === "VR005")
    .map(({ target, outcome }) => `${target} ${outcome}`);
const THREE = ["claude", " Claude", "claude"];

test.each([
  [["claude", "claude"], { workers: 8 }, ["chatgpt ok", "claude ok"]],
  [THREE, { workers: 8 }, ["chatgpt ok", "claude reject"]],
  [THREE, { workers: 2 }, ["chatgpt ok", "claude ok"]],
  [THREE, { workers: { chatgpt: 8, CLAUDE: "2" } }, ["chatgpt ok", "claude ok"]],
  [THREE, { workers: { chatgpt: 8 } }, ["chatgpt ok", "claude ok"]],
  [["claude"], { workers: { claude: 3 } }, ["chatgpt ok", "claude reject"]],
  [Array(5).fill("local"), { provider: "claude", workers: 3 }, ["claude reject", "local ok"]],
  [["mistral", null], {}, ["chatgpt ok", "mistral reject", "null reject"]],
  [[], { workers: { gemini: 3 } }, ["chatgpt ok"]],
  [[], { workers: { gemini: "many" } }, ["chatgpt ok", "gemini reject"]],
  [[], { workers: { max: 40 } }, ["chatgpt ok", "max reject"]],
  [[], { workers: { ChatGPT: 40, chatgpt: 2 } }, ["chatgpt ok", "chatgpt reject"]],
])("nodes on %j with %j give %j", (providers, change, expected) => {
  expect(outcomes(mixed(providers, change))).toEqual(expected);
});

test("the flags replace the campaign's provider and workers, but not a node's provider", () => {
  const campaign = mixed(THREE, { workers: { claude: 2 } });
  expect(outcomes(campaign, { provider: "local", workers: 4 })).toEqual(["local ok", "claude reject"]);
});

test("the report's workers are those of the campaign's provider", () => {
  const workersOf = (workers) => validateText(JSON.stringify(mixed(THREE, { workers })), "c.json").workers;
  expect([workersOf({ chatgpt: 5, claude: 2 }), workersOf({ claude: 2 })]).toEqual([5, 1]);
});

test("a misspelt provider is corrected wherever it is written", () => {
  const text = (name) => JSON.stringify(mixed([name, name], { workers: { [name]: 2 } }), null, 2);
  expect(patched(text("gemnii"), { name: "c.json" })).toBe(text("gemini"));
});

test("the schema takes workers for each provider", () => {
  const schema = new Validator(JSON.parse(textOf(HOME, "schemas", "campaign.schema.json")), "2020-12");
  const fits = (workers) => schema.validate(mixed(["local"], { workers })).valid;
  expect([2, { local: 2 }, { local: 0 }, [2]].map(fits)).toEqual([true, true, false, false]);
});

test("add turns a decision into an outcome", () => {
  const result = new ValidationResult();
  const add = (outcome) => result.add({ rule_id: "X1", outcome, target: "t", message: outcome });
  add("ok");
  add("warn");
  expect(result.toJSON()).toMatchObject({ ok: true, errors: [], warnings: ["[X1] target='t' warn"] });
  add("reject");
  add("ok");
  expect(result.toJSON()).toMatchObject({ ok: false, errors: ["[X1] target='t' reject"], decisions: { length: 4 } });
  expect(() => add("rejected")).toThrow(TypeError);
});
