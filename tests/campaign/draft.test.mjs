import { Validator } from "@cfworker/json-schema";
import { expect, test } from "vitest";
import { validateText } from "../../dist/index.mjs";
import { CAMPAIGN, edit, HOME, patched, textOf } from "../support/project.mjs";

const findings = (text) => validateText(text, "c.json").result.decisions.filter(({ outcome }) => outcome !== "ok");
const causes = (text) => findings(text).filter(({ consequence_of }) => !consequence_of);
const codes = (found) => found.map(({ rule_id }) => rule_id);
const fixed = (text) => patched(text, { name: "c.json" });
const drafted = (right, wrong) => edit(CAMPAIGN, new RegExp(`"${right}"`, "g"), `"${wrong}"`);

const WORDS = [
  ["label", "id", "CR017"],
  ["depends_on", "dependencies", "CR011"],
  ["role", "type", "CR020"],
  ["intent", "goal", "CR004"],
  ["bridge_campaign", "campaign", "CR002"],
  ["schema_version", "version", "CR001"],
  ["1.0", "v1", "CR001"],
  ["campaign_id", "name", "CR003"],
  ["plan_path", "plan", "CR005"],
  ["nodes", "steps", "CR017"],
  ["synthesis", "Synthesizer", "CR020"],
  ["probe", "researcher", "CR020"],
  ["group_label", "waitFor", "CR006"],
  ["next_action", "next_step", "CR009"],
  ["v1_receipts_navigational", "v1", "CR008"],
  ["workers", "max_workers", "CR102"],
  ["provider", "llm", "CR102"],
];

test.each(WORDS)("%s written as %s is one %s with a fix", (right, wrong, code) => {
  const text = drafted(right, wrong);
  expect([...new Set(codes(findings(text)))]).toEqual([code]);
  expect(causes(text)).toMatchObject([{ message: expect.stringContaining(`\`${right}\``), fix: expect.anything() }]);
  expect(fixed(text)).toBe(CAMPAIGN);
});

test("one patch corrects all those words at once", () => {
  const text = WORDS.reduce((draft, [right, wrong]) => draft.replaceAll(`"${right}"`, `"${wrong}"`), CAMPAIGN);
  expect(causes(text)).toHaveLength(WORDS.length);
  expect(fixed(text)).toBe(CAMPAIGN);
});

test("a real fault behind another word is in the same report", () => {
  const text = edit(drafted("label", "id"), '"role": "probe"', '"role": "probe", "depends_on": ["diagnosis"]');
  expect(codes(findings(text))).toEqual(["CR017", "CR012"]);
});

test("a probe's empty dependencies are renamed with the others", () => {
  const withEmpty = edit(CAMPAIGN, '"role": "probe"', '"role": "probe", "depends_on": []');
  expect(fixed(withEmpty.replaceAll("depends_on", "needs"))).toBe(withEmpty);
});

test("dependencies that only a probe has get a warning", () => {
  const text = edit(CAMPAIGN, '"role": "probe"', '"role": "probe", "after": ["read_commits"]');
  expect(findings(text)).toMatchObject([{ rule_id: "CR102", outcome: "warn", target: "after" }]);
});

test("the same words beside the real keys are the user's own", () => {
  const own = '"id": 7, "goal": "x", "type": "io", "inputs": ["logs/*.txt"], "model": "small", "role": "probe"';
  expect(findings(edit(CAMPAIGN, '"role": "probe"', own, '"intent"', '"goal": "x", "intent"'))).toEqual([]);
});

test.each([
  ["bridge_campaign", "dataflow"],
  ["v1_receipts_navigational", "v2_receipts_navigational"],
  ["1.0", "2.0"],
  ["reducer", "summary"],
])("%s written as %s may mean something else, and is not patched", (right, wrong) => {
  const text = drafted(right, wrong);
  expect([validateText(text, "c.json").ok, fixed(text)]).toEqual([false, text]);
});

test("a goal on the nodes is not the campaign's intent", () => {
  const text = edit(CAMPAIGN, /"intent".*/, "", '"role": "probe"', '"role": "probe", "goal": "Read."');
  expect(findings(text)).toMatchObject([{ rule_id: "CR004", hint: expect.stringContaining("`goal` on a node") }]);
});

const valid = JSON.parse(CAMPAIGN);
const numbered = (wrap) => [
  { label: wrap(1), role: "probe" },
  { label: "diagnosis", role: "synthesis", depends_on: [wrap(1)] },
];

test.each([
  ["nodes", Object.fromEntries(valid.nodes.map(({ label, ...rest }) => [label, rest])), valid.nodes],
  ["nodes", numbered(Number), numbered(String)],
  ["continuation", valid.continuation.next_action, valid.continuation],
  ["barrier", valid.barrier.description, valid.barrier],
])("%s in another shape is corrected", (key, wrong, right) => {
  for (const indent of [0, 2]) {
    const text = `${JSON.stringify({ ...valid, [key]: wrong }, null, indent)}\n`;
    expect(findings(text)).toHaveLength(key === "barrier" ? 2 : 1);
    expect(JSON.parse(fixed(text))).toEqual({ ...valid, [key]: right });
  }
});

test("the manual's example passes, and its table has each field of the schema", () => {
  const manual = textOf(HOME, "docs", "campaigns.md");
  const [, text] = /```json\n(.*?)```/s.exec(manual);
  const schema = JSON.parse(textOf(HOME, "schemas", "campaign.schema.json"));
  expect([findings(text), new Validator(schema, "2020-12").validate(JSON.parse(text)).errors]).toEqual([[], []]);
  const { barrier, continuation, ...top } = schema.properties;
  const under = (prefix, { properties }) => Object.keys(properties).map((name) => prefix + name);
  const fields = [
    ...Object.keys(top),
    ...under("barrier.", barrier),
    ...under("continuation.", continuation),
    ...under("nodes[].", schema.$defs.node),
  ];
  expect(fields.filter((name) => !manual.includes(`| \`${name}\` |`))).toEqual([]);
});
