import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { Validator } from "@cfworker/json-schema";
import { load } from "js-yaml";
import { parse } from "smol-toml";
import { describe, expect, test } from "vitest";
import { runCli } from "../support/cli.mjs";
import { CAMPAIGN, edit, FIXTURES, folder, HOME, TABLETOP, tabletop, textOf } from "../support/project.mjs";
import { reportSchema, schema } from "../support/schemas.mjs";

const DRAFT = "drafts/three_slips.yaml";
const breaches = (rules, value, draft = "2020-12") =>
  new Validator(rules, draft).validate(value).errors.map(({ error }) => error);

describe("the shipped schemas", () => {
  test("hold for real reports", async () => {
    const reports = (
      await runCli(["validate", join(FIXTURES, "graphs"), join(FIXTURES, "campaigns"), "--json"])
    ).reports();
    expect(reports.length).toBeGreaterThan(70);
    expect(reports.flatMap((report) => breaches(schema("report"), report))).toEqual([]);
    expect(breaches(schema("report"), { ...reports[0], errors: [{ code: "X" }] })).not.toEqual([]);
  });

  test.each([
    ["lintReport", ["registry", "lint", "--root", join(FIXTURES, "projects", "flawed")]],
    ["searchReport", ["registry", "search", "--provides", "object_pose"]],
    ["fixtureMatrix", ["validate-fixtures", "--input", join(FIXTURES, "campaigns", "rules")]],
    ["demoReport", ["demo"]],
  ])("hold for a %s", async (name, args) => {
    expect(breaches(reportSchema(name), (await runCli([...args, "--json"])).json())).toEqual([]);
  });

  test("tell good campaigns, configs and manifests from bad ones", async () => {
    const config = /```toml\n(\[dataflow\].*?)```/s.exec(textOf(HOME, "docs/configuration.md"))[1];
    const manifest = load(textOf(TABLETOP, "registry/manifests/table-sim.yaml"));
    const good = { campaign: JSON.parse(CAMPAIGN), config: parse(config), manifest };
    const bad = {
      campaign: JSON.parse(edit(CAMPAIGN, '"reducer"', '"synthesis"')),
      config: { dora: 2 },
      manifest: { ...manifest, eval: 3 },
    };
    for (const name of Object.keys(good)) {
      expect([breaches(schema(name), good[name]), breaches(schema(name), bad[name]).length > 0]).toEqual([[], true]);
    }
    const path = join(folder({ "c.toml": config }), "c.toml");
    expect((await runCli(["validate", DRAFT, "--json", "--config", path])).json()).toEqual({
      ...(await runCli(["validate", DRAFT, "--json"])).json(),
      config: path,
    });
  });
});

test("SARIF is valid against the official schema, with help, related places and fixes", async () => {
  const { status, json } = await runCli(
    ["validate", DRAFT, join(FIXTURES, "campaigns", "required"), "--format", "sarif"],
    {
      cwd: tabletop(),
    },
  );
  const official = JSON.parse(textOf(HOME, "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"));
  expect([status, breaches(official, json(), "4")]).toEqual([1, []]);
  const [{ results, tool }] = json().runs;
  expect(tool.driver.rules[results[0].ruleIndex]).toMatchObject({
    id: "MOTION_UNGATED",
    help: { markdown: expect.stringContaining("```yaml") },
  });
  expect(results[0]).toMatchObject({
    relatedLocations: [{ id: 0 }],
    fixes: [{ artifactChanges: [{ artifactLocation: { uri: DRAFT } }] }],
  });
});

test("a GitHub annotation has its file, place and code", async () => {
  expect((await runCli(["validate", DRAFT, "--format", "github"], { cwd: tabletop() })).stdout).toMatch(
    /^::error file=drafts\/three_slips.yaml,line=9,endLine=9,col=18,endColumn=39,title=MOTION_UNGATED::/,
  );
});

describe("users' text stays text", () => {
  const ID = '<script>"%0A\\N]\n::error::\u001b[31m\u009b&';
  const files = {
    "g.yaml": JSON.stringify({ nodes: [{ id: ID, path: "dynamic", inputs: { [ID]: `${ID}/x` } }] }).replaceAll(
      "\u009b",
      "\\x9b",
    ),
    "c.json": CAMPAIGN.replace('"read_logs"', JSON.stringify(ID)),
  };
  const output = async (...args) => (await runCli(args, { cwd: folder(files) })).stdout;

  test.each(["text", "json", "sarif", "github"])("in %s", async (format) => {
    const text = await output("validate", "g.yaml", "c.json", "--format", format);
    expect(text).toContain("<script>");
    expect(text.replaceAll("\n", "")).not.toMatch(/\p{Cc}/u);
    expect(text).not.toMatch(/^::error::/m);
    if (format === "github") expect(text).toContain('"%250A');
  });

  test.each(Object.keys(files).flatMap((name) => ["svg", "mermaid", "dot"].map((format) => [name, format])))(
    "in a picture of %s as %s",
    async (name, format) => {
      const picture = await output("graph", name, "--format", format);
      expect(picture).toMatch(/#60;script/);
      expect(picture.replaceAll("\n", "")).not.toMatch(/<script|\p{Cc}/u);
      if (format === "dot" && !spawnSync("dot", ["-V"]).error)
        expect(execFileSync("dot", ["-Tsvg"], { input: picture }).toString()).toContain("script");
    },
  );
});

describe("a picture", () => {
  const picture = async (...args) => (await runCli(["graph", ...args])).stdout;

  test("shows roles and ports, dashes episodic edges, and hides the clock unless asked", async () => {
    const svg = await picture("graphs/expert_t0.yaml");
    for (const word of ["bridge", "guard", "verifier", "joint_cmd_safe"]) expect(svg).toContain(`>${word}</text>`);
    expect(svg).toContain('stroke-dasharray="7 4"');
    expect([svg, await picture("graphs/expert_t0.yaml", "--clocks")].map((each) => each.includes("turn_done"))).toEqual(
      [false, true],
    );
  });

  test.each(["svg", "mermaid", "dot"])("marks the faults, a clock at fault too, in %s", async (format) => {
    const drawn = await picture(DRAFT, "--format", format);
    for (const word of ["MOTION_UNGATED", "MANIFEST_MISSING", "CLOCK_DROPPED", "done_4"]) expect(drawn).toContain(word);
    expect(drawn).not.toContain("done_5");
  });

  test("marks each edge of a cycle", async () => {
    const dot = await picture(join(FIXTURES, "campaigns/required/cycle_rejected.json"), "--format", "dot");
    expect([dot.match(/penwidth=2.5/g).length, dot.includes("CR012")]).toEqual([2, true]);
  });

  test("is written with -o, but never over a graph", async () => {
    const cwd = folder({ "c.json": CAMPAIGN });
    expect([
      (await runCli(["graph", "c.json", "-o", "c.svg"], { cwd })).status,
      (await runCli(["graph", "c.json", "-o", "c.json"], { cwd })).status,
    ]).toEqual([0, 2]);
    expect([textOf(cwd, "c.svg").startsWith("<svg"), textOf(cwd, "c.json")]).toEqual([true, CAMPAIGN]);
  });

  test("of a graph that is too large is refused, with the limit", async () => {
    const nodes = Array.from({ length: 201 }, (_, index) => ({ id: `n${index}`, path: "dynamic" }));
    expect(await runCli(["graph", "g.yaml"], { cwd: folder({ "g.yaml": JSON.stringify({ nodes }) }) })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/201 nodes.*limit.*200/),
    });
  });
});
