import { execFileSync, execSync } from "node:child_process";
import { existsSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createValidator, listRules, UsageError } from "../../dist/index.mjs";
import { CLI, runCli, spawnCli } from "../support/cli.mjs";
import {
  CAMPAIGN,
  edit,
  errorsOf,
  example,
  folder,
  HOME,
  TABLETOP,
  tabletop,
  textOf,
  write,
} from "../support/project.mjs";

const T0 = "graphs/expert_t0.yaml";
const DRAFT = "drafts/three_slips.yaml";
const PLAIN = "nodes: [{id: a, path: dynamic}]\n";
const harness = (args, options) => runCli(["validate", ...args], { ...options, bin: "harness" });

test("the text report shows frames, fixes and folded consequences", async () => {
  const { status, stdout } = await runCli(["validate", DRAFT]);
  expect(status).toBe(1);
  await expect(stdout).toMatchFileSnapshot("../snapshots/three_slips.txt");
});

test("colour appears only on a terminal, and not under NO_COLOR", ({ skip }) => {
  if (process.platform !== "linux" || !existsSync("/usr/bin/script")) skip();
  const onTerminal = (NO_COLOR) =>
    execFileSync("script", ["-qc", `"${process.execPath}" "${CLI}" validate ${T0}`, "/dev/null"], {
      cwd: TABLETOP,
      env: { ...process.env, TERM: "xterm", NO_COLOR },
    });
  expect(
    [onTerminal(""), onTerminal("1"), spawnCli(["validate", T0], { env: { FORCE_COLOR: "1" } }).stdout].map((output) =>
      output.includes("\u001b["),
    ),
  ).toEqual([true, false, false]);
});

test("each file gets one line, in order, and a bad one stops no other", () => {
  const { status, reports, stderr } = spawnCli(
    ["validate", "--input", "absent.yaml", "-", T0, "--json", "--stdin-filename", "c.json"],
    { input: CAMPAIGN },
  );
  expect([status, stderr]).toEqual([1, ""]);
  expect(reports()).toMatchObject([
    { graph: "absent.yaml", ok: false },
    { graph: "c.json", ok: true },
    { graph: T0, ok: true, root: TABLETOP },
  ]);
});

test.each([
  [["validate", "--format", "xml"]],
  [["validate", "--dora", "2"]],
  [["validate", "--max-size", "big"]],
  [["validate", "nodes"]],
  [["validate", T0, "--config", "absent.toml"]],
  [["explain", "ORACLE_LEEK"]],
  [["frobnicate"]],
  [["validate", ""]],
  [["validate", "../campaigns/flaky_tests.json", "--root", "typo"]],
])("%j is wrong usage", async (args) => {
  expect(await runCli(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.not.stringContaining("    at ") });
});

test("--strict makes warnings errors", () => {
  const input = "nodes: [{id: a, path: absent.py}]";
  const statuses = [[], ["--strict"]].map(
    (flags) => spawnCli(["validate", "-", "--no-registry", ...flags], { input }).status,
  );
  expect(statuses).toEqual([0, 1]);
});

test("a folder gives its graphs, broken ones too, and nothing else", async () => {
  const cwd = folder({
    ".gitignore": "build/\n*.tmp.yml\n",
    "b/flow.yml": PLAIN,
    "b/.gitignore": "!kept.tmp.yml\n",
    "b/kept.tmp.yml": PLAIN,
    "a broken.yaml": "nodes:\n  - id: [\n",
    "campaign.json": CAMPAIGN,
    "cut.json": CAMPAIGN.slice(0, 200),
    "utf16.yml": Buffer.from(`\uFEFF${PLAIN}`, "utf16le"),
    "build/flow.yml": PLAIN,
    "x.tmp.yml": PLAIN,
    "node_modules/flow.yml": PLAIN,
    "part.yml": `module: {name: m}\n${PLAIN}`,
    "cluster.yaml": "kind: Cluster\nnodes: [{role: worker}]\n",
    "package.json": "{}",
    "chart.yaml": "nodes:\n{{- range .Values }}\n",
    "dataflow.yml": "nodes: [camera, plot]\n",
    "hosts.yml": "nodes: [alpha, beta]\n",
    "tracked.tmp.yml": PLAIN,
  });
  symlinkSync(cwd, join(cwd, "loop"));
  execSync("git init -q && git add -f tracked.tmp.yml", { cwd });
  expect((await runCli(["validate", "--json"], { cwd })).reports().map(({ graph }) => graph)).toEqual([
    "a broken.yaml",
    "b/flow.yml",
    "b/kept.tmp.yml",
    "campaign.json",
    "cut.json",
    "dataflow.yml",
    "tracked.tmp.yml",
    "utf16.yml",
  ]);
});

describe("the root", () => {
  test("is above the working directory, else above the graph", async () => {
    expect(
      (await runCli(["validate", "expert_t0.yaml", "--json"], { cwd: join(TABLETOP, "graphs") })).json().root,
    ).toBe(TABLETOP);
    expect((await runCli(["validate", join(TABLETOP, T0), "--json"], { cwd: folder() })).json().root).toBe(TABLETOP);
  });

  test("is null in plain mode, which the text says", async () => {
    const cwd = folder({ "flow.yml": PLAIN });
    expect((await runCli(["validate", "flow.yml", "--json"], { cwd })).json()).toEqual({
      ok: true,
      graph: "flow.yml",
      dora: { version: "1", from: "default" },
      root: null,
      errors: [],
      warnings: [],
      dist_state: {},
      unchecked: [expect.objectContaining({ what: "program" })],
    });
    expect((await runCli(["validate", "flow.yml"], { cwd })).stdout).toMatch(/plain mode/);
  });

  test("fails closed", async () => {
    const cwd = folder({ "flow.yml": PLAIN, "staged.yml": example("expert_t0") });
    const runs = [
      await runCli(["validate", "flow.yml", "--root", ".", "--json"], { cwd }),
      await runCli(["validate", "staged.yml", "--json"], { cwd }),
      await harness([join(TABLETOP, T0)], { cwd }),
    ];
    for (const { status, json } of runs)
      expect([status, json().errors]).toMatchObject([1, [{ code: "GRAPH_INVALID", node: "(registry)" }]]);
  });
});

test("harness prints JSON, and each finding as one line on stderr", async () => {
  const { status, json, stderr } = await harness([DRAFT]);
  expect([status, stderr.trim().split("\n").length]).toEqual([1, json().errors.length]);
  expect(json()).toEqual((await runCli(["validate", DRAFT, "--json"])).json());
});

describe("graphvet.toml", () => {
  test("renames the policy, sets defaults and turns warnings off", () => {
    const graph =
      "nodes:\n  - {id: camera, inputs: {tick: dora/timer/secs/9}, outputs: [rgb_overhead]}\n  - {id: recorder, inputs: {rgb_overhead: camera/rgb_overhead}}\n  - {id: arm-driver}";
    const cwd = tabletop({ "g.yaml": graph, "c.json": edit(CAMPAIGN, "obsidian/", "plans/", "chatgpt", "mistral") });
    const validator = createValidator({ cwd });
    expect([validator.validateFile("g.yaml").warnings.length, validator.validateFile("c.json").ok]).toEqual([1, false]);
    write(cwd, {
      "graphvet.toml":
        '\uFEFFembodiment = "so101"\r\nignore_warnings = ["RATE_INCOMPATIBLE"]\r\n[dataflow]\r\noracle_output = "rgb_overhead"\r\n[campaign]\r\nplan_path_prefixes = ["plans/"]\r\nproviders = {mistral = 3}\r\n',
    });
    const report = validator.validateFile("g.yaml");
    expect([errorsOf(report), report.warnings, validator.validateFile("c.json").ok]).toEqual([
      ["EMBODIMENT_MISMATCH", "ORACLE_LEAK"],
      [],
      true,
    ]);
  });

  test.each([
    ['[dataflow]\ngaurd = "x"', /graphvet.toml:2:1: unknown key `dataflow.gaurd`; did you mean `guard`/],
    ['ignore_warnings = ["ORACLE_LEAK"]', /no error can be turned off/],
    ['[dataflow]\nverifier_prefix = ""', /verifier_prefix/],
    ["campaign = []", /must be a table/],
    ["dora = ", /not valid TOML/],
  ])("refuses %j", async (config, message) => {
    expect(await runCli(["validate", T0], { cwd: tabletop({ "graphvet.toml": config }) })).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
  });

  test("that is bad throws the library's own UsageError", () => {
    expect(() => createValidator({ cwd: tabletop({ "graphvet.toml": "[" }) }).validateFile(T0)).toThrow(UsageError);
  });

  test("can turn off exactly the rules that are warnings", () => {
    const allowed = JSON.parse(textOf(HOME, "schemas/config.schema.json")).properties.ignore_warnings.items.enum;
    const hasOwnCode = ({ applies }) => !applies.includes("its findings have the code");
    const warnings = listRules().filter((rule) => rule.severity === "warning" && hasOwnCode(rule));
    expect(allowed).toEqual(warnings.map(({ code }) => code).sort());
  });
});

describe("--write-turn-plan", () => {
  const PLAN = "graphs/turn_plans/expert_t0.json";
  const writing = async (cwd) => (await runCli(["validate", T0, "--write-turn-plan", "--json"], { cwd })).json();

  test("writes an absent or stale plan, byte for byte", async () => {
    const cwd = tabletop({ [PLAN]: textOf(TABLETOP, PLAN).slice(0, 90) });
    expect(errorsOf((await runCli(["validate", T0, "--json"], { cwd })).json())).toEqual(["TURN_PLAN_STALE"]);
    expect(await writing(cwd)).toMatchObject({ ok: true, written: [PLAN] });
    rmSync(join(cwd, "graphs/turn_plans"), { recursive: true });
    expect(await writing(cwd)).toMatchObject({ ok: true, warnings: [], written: [PLAN] });
    expect(textOf(cwd, PLAN)).toBe(textOf(TABLETOP, PLAN));
  });

  test("the form is sorted keys, no spaces and a final newline", () => {
    expect(textOf(TABLETOP, "graphs/turn_plans/guard_only.json")).toBe(
      '{"barrier":"turn-barrier","bridge":"table-sim","bridge_inputs":{"joint_cmd":{"output":"joint_cmd_safe","source":"budget-guard"}},"bridge_outputs":["sim_turn"],"done_ports":{"done_0":"budget-guard"},"participants":{"budget-guard":{"inputs":{},"outputs":["joint_cmd_safe","turn_done"],"verdict_bearing":false}}}\n',
    );
  });

  test("a plan that is only laid out differently is not stale", async () => {
    const pretty = JSON.stringify(JSON.parse(textOf(TABLETOP, PLAN)), null, 2).replaceAll("\n", "\r\n");
    expect((await runCli(["validate", T0], { cwd: tabletop({ [PLAN]: pretty }) })).status).toBe(0);
  });

  test.each([
    ["another error", "budget-guard/joint_cmd_safe", "arm-planner/joint_cmd", "MOTION_UNGATED"],
    ["no plan", "AISLE_TURN_PLAN", "OTHER", "TURN_PLAN_ABSENT"],
    ["a plan outside the root", "turn_plans/", "../../", "TURN_PLAN_ABSENT"],
    ["a file with other data", "turn_plans/expert_t0", "../package", "TURN_PLAN_ABSENT"],
    ["a plan in the registry", "turn_plans/", "../registry/", "TURN_PLAN_ABSENT"],
  ])("writes nothing for %s", async (_, old, text, code) => {
    const cwd = tabletop({
      [T0]: edit(textOf(TABLETOP, T0), old, text),
      [PLAN]: "old",
      "package.json": '{"name": "x", "version": "1"}',
    });
    const report = await writing(cwd);
    expect([errorsOf(report), report.written, textOf(cwd, PLAN)]).toEqual([[code], undefined, "old"]);
  });
});

test("explain gives the reason, the remedy and both examples", async () => {
  expect((await runCli(["explain", "oracle_leak"])).stdout).toMatch(/^ORACLE_LEAK: .*Remedy: .*\nBad:\n.*\nGood:\n/s);
  expect((await runCli(["explain"])).stdout.trim().split("\n")).toHaveLength(listRules().length);
});

test("a closed pipe ends quietly, with the verdict", () => {
  const cwd = folder({ "many.yml": `nodes:\n${"  - {id: a, path: dynamic}\n".repeat(3000)}` });
  const output = execSync(
    `{ "${process.execPath}" "${CLI}" validate many.yml 2>errors; echo $? >status; } | head -c 5`,
    { cwd, encoding: "utf8" },
  );
  expect([output, textOf(cwd, "errors"), textOf(cwd, "status")]).toEqual(["error", "", "1\n"]);
});

test("`LOG=parse` in the environment prints nothing into a report", async () => {
  const cwd = join(HOME, "examples", "greenhouse");
  const args = ["validate", "--json", "--no-cache", "draft.yml"];
  const { stdout: usual } = await runCli(args, { cwd });
  expect(spawnCli(args, { cwd, env: { LOG: "parse" } }).stdout).toBe(usual);
  expect(usual).toContain("INPUT_UNHANDLED");
});
