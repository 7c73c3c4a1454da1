import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  loadCampaign,
  SAFE_PARALLELISM,
  UsageError,
  ValidationResult,
  validateCampaign,
  validateCampaignFile,
  validateFixtureDir,
  validateText,
} from "../../dist/index.mjs";
import { runCli, spawnCli } from "../support/cli.mjs";
import { CAMPAIGN, edit, FIXTURES, folder } from "../support/project.mjs";

const valid = () => JSON.parse(CAMPAIGN);
const rejections = (result) => result.decisions.filter(({ outcome }) => outcome === "reject");
const rulesOf = (change, options) => [
  ...new Set(rejections(validateCampaign({ ...valid(), ...change }, options)).map(({ rule_id }) => rule_id)),
];
const REQUIRED = join(FIXTURES, "campaigns", "required");

test("every rule records a decision, in the stated order", () => {
  const input = valid();
  const result = validateCampaign(input);
  expect(result).toBeInstanceOf(ValidationResult);
  expect([...new Set(result.decisions.map(({ rule_id }) => rule_id))].join(" ")).toBe(
    "CR001 CR002 CR003 CR004 CR005 CR017 CR015 CR020 CR011 CR010 CR012 CR013 CR006 CR007 CR008 CR009 CR014 VR005 CR101 CR102",
  );
  expect(result.toJSON()).toMatchObject({ ok: true, errors: [], warnings: [] });
  expect(input).toEqual(valid());
});

test("the four required fixtures pass as a matrix", async () => {
  const { status, json } = await runCli(["validate-fixtures", "--input", REQUIRED, "--json"]);
  expect([status, json()]).toMatchObject([0, { status: "pass", case_count: 4, passed_case_count: 4 }]);
  expect(json().cases.map(({ case_id }) => case_id)).toEqual([
    "cycle_rejected",
    "dangling_synthesis_rejected",
    "provider_ceiling_rejected",
    "valid_three_probe_campaign",
  ]);
  expect(validateCampaignFile(join(REQUIRED, "dangling_synthesis_rejected.json")).result.errors[0]).toMatch(
    /^\[CR011\] target='empty_reducer' \S/,
  );
});

test.each([
  ["no case", {}],
  ["an unreadable case", { "a.json": '{"expected_ok": false' }],
  ["a wrong verdict", { "a.json": JSON.stringify({ ...valid(), expected_ok: false }) }],
  ["a mistyped expectation", { "a.json": JSON.stringify({ ...valid(), expected_ok: "true" }) }],
  [
    "other rules",
    { "a.json": JSON.stringify({ ...valid(), workers: 99, expected_ok: false, expected_rules: ["CR012"] }) },
  ],
])("a folder with %s fails", (_, files) => expect(validateFixtureDir(folder(files)).status).toBe("fail"));

test.each([
  [{ schema_version: 1 }, []],
  [{ campaign_id: "a" }, ["CR003"]],
  [{ plan_path: "runs/cycle_4/plan.md" }, []],
  [{ plan_path: "/runs/cycle_4" }, ["CR005"]],
  [{ plan_path: "obsidian/..\\x" }, ["CR005"]],
  [{ continuation: { packet_schema: " v1_receipts_navigational ", next_action: "😀".repeat(500) } }, []],
  [{ continuation: { packet_schema: "v1_receipts_navigational", next_action: "x".repeat(501) } }, ["CR009"]],
  [{ provider: " Claude ", workers: "2" }, []],
  [{ provider: "constructor" }, ["VR005"]],
  [{ workers: 2.5 }, ["VR005"]],
  [{ workers: true }, ["VR005"]],
  [{ notes: "my own key" }, []],
])("%j is rejected by %j", (change, rules) => expect(rulesOf(change)).toEqual(rules));

test("each provider takes exactly its ceiling, and options win over the file", () => {
  expect(SAFE_PARALLELISM).toEqual({ chatgpt: 8, claude: 2, gemini: 3, local: 4 });
  for (const [provider, workers] of Object.entries(SAFE_PARALLELISM)) {
    expect([rulesOf({}, { provider, workers }), rulesOf({}, { provider, workers: workers + 1 })]).toEqual([
      [],
      ["VR005"],
    ]);
  }
});

test("an option that is null is not set", () => {
  expect(rulesOf({ workers: 99 }, { workers: null })).toEqual(["VR005"]);
});

test("a wrong type in any field is rejected, never dropped", () => {
  const paths = [
    ...Object.keys(valid()),
    "barrier.group_label",
    "barrier.description",
    "continuation.next_action",
    "nodes.0",
    "nodes.0.label",
    "nodes.0.role",
    "nodes.0.input_mode",
    "nodes.0.depends_on",
    "nodes.3.depends_on.0",
  ];
  for (const path of paths) {
    for (const wrong of [null, true, { a: 1 }, [[7]], 9.5]) {
      const [campaign, steps] = [valid(), path.split(".")];
      steps.slice(0, -1).reduce((owner, step) => owner[step], campaign)[steps.at(-1)] = wrong;
      expect(validateCampaign(campaign).ok, `${path}: ${JSON.stringify(wrong)}`).toBe(false);
    }
  }
});

test("what is not a JSON object gets CR000", () => {
  const cyclic = valid();
  cyclic.self = cyclic;
  for (const value of [undefined, null, [], "text", cyclic, { workers: 1n }]) {
    expect(validateCampaign(value).decisions).toEqual([
      {
        rule_id: "CR000",
        outcome: "reject",
        target: "campaign",
        message: expect.any(String),
        hint: expect.any(String),
      },
    ]);
  }
  const cwd = folder({ "list.json": "[]", "twice.json": '{"a": 1, "a": 2}', "good.json": `\uFEFF${CAMPAIGN}` });
  for (const name of ["list.json", "twice.json", "absent.json"])
    expect(() => loadCampaign(join(cwd, name))).toThrow(UsageError);
  expect(loadCampaign(join(cwd, "good.json"))).toEqual(valid());
});

test("labels that name members of Object are labels like any other", () => {
  const named = CAMPAIGN.replaceAll("read_logs", "__proto__").replaceAll("read_commits", "toString");
  expect(validateText(named, "c.json").ok).toBe(true);
  expect(validateText(edit(CAMPAIGN, '["read_logs"', '["constructor"'), "c.json").result.errors).toEqual([
    expect.stringMatching(/CR010.*constructor/),
  ]);
});

test("a rejection names the wrong value and shows it in a frame", () => {
  const { stdout } = spawnCli(["validate", "-", "--stdin-filename", "c.json"], {
    input: edit(CAMPAIGN, '["read_logs"', '["read_log"', '"workers": 3', '"workers": 30'),
  });
  expect(stdout).toMatch(/error\[VR005\]: .*30.*ceiling of 8\n +--> c\.json:8:14/);
  expect(stdout).toMatch(/error\[CR010\]: .*`read_log`.*nearest name is `read_logs`/);
});

test("an existing plan is a file inside the root", () => {
  const root = folder({ "obsidian/flaky_tests.md": "", "obsidian/folder/x": "" });
  symlinkSync(join(folder({ x: "" }), "x"), join(root, "obsidian", "link.md"));
  const rules = (name) => rulesOf({ plan_path: `obsidian/${name}` }, { root, requireExistingPlan: true });
  expect(["flaky_tests.md", "absent.md", "folder", "link.md"].map(rules)).toEqual([
    [],
    ["CR019"],
    ["CR019"],
    ["CR019"],
  ]);
});

test("a chain of 100,000 nodes validates", () => {
  const nodes = Array.from({ length: 100_000 }, (_, index) => ({
    label: `n${index}`,
    role: index ? "reducer" : "probe",
    depends_on: index ? [`n${index - 1}`] : [],
  }));
  nodes.push({ label: "diagnosis", role: "synthesis", depends_on: "n99999" });
  expect(validateCampaign({ ...valid(), nodes })).toMatchObject({ ok: true, warnings: [] });
});

test("cycles and evidence agree with a naive oracle", () => {
  const graphs = fc.integer({ min: 1, max: 8 }).chain((size) =>
    fc.array(fc.record({ isProbe: fc.boolean(), needs: fc.uniqueArray(fc.nat(size - 1), { maxLength: 2 }) }), {
      minLength: size,
      maxLength: size,
    }),
  );
  const agrees = (graph) => {
    const all = graph.map((_, index) => index);
    const reaches = graph.map(({ needs }) => all.map((to) => needs.includes(to)));
    for (const via of all)
      for (const from of all) for (const to of all) reaches[from][to] ||= reaches[from][via] && reaches[via][to];
    const cycles = new Set(
      all
        .filter((node) => reaches[node][node])
        .map((node) =>
          all
            .filter((other) => reaches[node][other] && reaches[other][node])
            .map((index) => `n${index}`)
            .join(),
        ),
    );
    const nodes = graph.map(({ isProbe, needs }, index) => ({
      label: `n${index}`,
      role: index === 0 ? "synthesis" : isProbe ? "probe" : "reducer",
      depends_on: needs.map((need) => `n${need}`),
    }));
    const rejected = rejections(validateCampaign({ ...valid(), nodes }));
    expect(rejected.filter(({ rule_id }) => rule_id === "CR012").map(({ members }) => members.join())).toEqual([
      ...cycles,
    ]);
    expect(rejected.some(({ rule_id }) => rule_id === "CR014")).toBe(
      !all.some((node) => nodes[node].role === "probe" && reaches[0][node]),
    );
  };
  fc.assert(fc.property(graphs, agrees), { seed: 3, numRuns: 400 });
});
