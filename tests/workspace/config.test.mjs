// What a grown repository puts in graphvet.toml, and in the comments of its graphs.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runCli, spawnCli } from "../support/cli.mjs";
import { inMemory } from "../support/internals.mjs";
import { allCodesOf, CAMPAIGN, edit, errorsOf, folder, tabletop } from "../support/project.mjs";

const OLD = "nodes:\n  - id: a\n    custom: {source: dynamic}\n";
const MISSING = "nodes:\n  - id: a\n    path: absent.py\n";
const codes = (files, options) => allCodesOf(inMemory(files, options).report);

describe("[[override]]", () => {
  const config = `ignore_warnings = ["PATH_MISSING"]
[[override]]
paths = ["old/", "*.v0.yml"]
dora = 0
ignore_warnings = []
[[override]]
paths = ["/old/ported"]
dora = 1
`;
  const at = (name, text, options) => codes({ "graphvet.toml": config, [name]: text }, { name, ...options });

  test("holds for its paths only, and the last one that sets a key wins", () => {
    const names = ["old/a.yml", "deep/old/a.yml", "a.v0.yml", "old/ported/a.yml", "older/a.yml", "OLD/a.yml"];
    expect(names.filter((name) => at(name, OLD).length === 0)).toEqual(names.slice(0, 3));
    expect([at("a.yml", MISSING), at("old/ported/a.yml", MISSING)]).toEqual([[], ["PATH_MISSING"]]);
  });

  test("loses to a flag", () => expect(at("old/a.yml", OLD, { dora: 1 })).toEqual(["GRAPH_INVALID"]));

  test("starts at the config's folder, wherever the run starts and however the root is named", async () => {
    const cwd = folder({ "p/graphvet.toml": '[[override]]\npaths = ["/old/"]\ndora = 0', "p/old/a.yml": OLD });
    symlinkSync(join(cwd, "p"), join(cwd, "link"));
    const runs = [
      await runCli(["validate", "a.yml"], { cwd: join(cwd, "p/old") }),
      await runCli(["validate", "p/old/a.yml", "--config", "link/graphvet.toml"], { cwd }),
      spawnCli(["validate", "-", "--stdin-filename", "p/old/new.yml"], { cwd, input: OLD }),
      spawnCli(["validate", "-", "--stdin-filename", "old/a.yml", "--config", "p/graphvet.toml"], { cwd, input: OLD }),
    ];
    expect(runs.map(({ status }) => status)).toEqual([0, 0, 0, 1]);
  });

  test("sets the embodiment, and turns a campaign's warning off", async () => {
    const graph = "nodes: [{id: arm-driver}]";
    const campaign = edit(CAMPAIGN, '"depends_on"', '"depend_on"');
    const cwd = tabletop({
      "graphvet.toml": '[[override]]\npaths = ["b.*"]\nembodiment = "ur5"\nignore_warnings = ["CR101"]',
      "a.yml": graph,
      "b.yml": graph,
      "a.json": campaign,
      "b.json": campaign,
    });
    const [a, b, ...campaigns] = (
      await runCli(["validate", "a.yml", "b.yml", "a.json", "b.json", "--json"], { cwd })
    ).reports();
    expect([a, b].map((report) => errorsOf(report).includes("EMBODIMENT_MISMATCH"))).toEqual([false, true]);
    expect(campaigns.map(({ result }) => result.warnings.join().includes("CR101"))).toEqual([true, false]);
  });
});

test("allow_fields accepts a newer field wherever it stands, and no other", () => {
  const graph = "gpu_share: 1\nnodes:\n  - id: a\n    path: dynamic\n    gpu_share: 0.5\n";
  const config = { "graphvet.toml": 'allow_fields = ["gpu_share"]' };
  expect(codes({ "flow.yml": graph })).toEqual(["GRAPH_INVALID"]);
  expect(codes({ "flow.yml": graph, ...config })).toEqual([]);
  expect(codes({ "flow.yml": `${graph}    cpu_share: 1\n`, ...config })).toEqual(["GRAPH_INVALID"]);
});

test.each([
  ['exclude = "tests/"', /1:1: `exclude` is not valid/],
  ['exclude = [""]', /names nothing/],
  ['exclude = ["./tests"]', /`.\/tests` in `exclude` is not valid: .*start with `\/`/],
  ['exclude = ["../other"]', /match nothing/],
  ['exclude = ["tests/[a"]', /not closed/],
  ['exclude = ["[z-a]"]', /runs backwards/],
  ["exclude = ['tests\\bad']", /separate folders with/],
  ['exclude = ["*.{yml,yaml}"]', /not expanded/],
  ['[override]\npaths = ["a"]', /under `\[\[override\]\]`/],
  ["[[override]]\ndora = 0", /needs `paths`/],
  ['[[override]]\npaths = ["a"]\n[[override]]\npaths = ["#b"]', /4:1: the pattern `#b`/],
  ['[[override]]\npaths = ["a"]\ndora = 2', /3:1: `dora` of an override is not valid/],
  ['[[override]]\npaths = ["a"]\nembodyment = "x"', /did you mean `embodiment`/],
  ['[[override]]\npaths = ["a"]\nexclude = ["b"]', /move it above the first/],
  ['[[override]]\npaths = ["a"]\nignore_warnings = ["ORACLE_LEAK"]', /no error can be turned off/],
  ['[[override]]\npaths = ["a"]\nignore_warnings = ["PATH_MISING"]', /did you mean `PATH_MISSING`/],
])("the config %j is refused", (config, message) => {
  expect(() => codes({ "graphvet.toml": config, "flow.yml": MISSING })).toThrow(message);
});

test("a config of the first release, with each of its keys, means the same", () => {
  const words = (...keys) => Object.fromEntries(keys.map((key) => [key, `my_${key}`]));
  const names = words(
    ...["guard", "verifier_prefix", "safe_suffix", "reset_port", "oracle_output"],
    ...["bridge_capability", "barrier_capability"],
  );
  const tables = {
    dataflow: { ...names, motion_ports: ["m"], verdict_bearing: [], default_rung: "L9", default_scene: "yard" },
    "dataflow.rungs.L9": { forbids: ["x"], remedy: "Guess" },
    "dataflow.scenes": { yard: ["L9"] },
    "dataflow.arms": { rover: "ur5" },
    "dataflow.env": words("rung", "scene", "tier", "bringup", "lockstep", "turn_node", "turn_outputs", "turn_plan"),
    "dataflow.turn": words("turn", "sim_turn", "done", "turn_done", "commit"),
    "dataflow.dialogue": { tier: "T9", ...words("goal", "message") },
    "dataflow.refusal": words("program", "output"),
    "dataflow.mobile": { ...words("embodiment", "command", "pose", "tick"), longest_tick_ms: 7 },
    campaign: { default_provider: "mine", plan_path_prefixes: ["p/"], plan_path_markers: [] },
    "campaign.providers": { mine: 5 },
  };
  const ignore_warnings = [
    "BYTE_ORDER_MARK",
    "COMMAND_SUSPECT",
    "ENV_ALTERED",
    "ENV_UNSET",
    "FIELD_IGNORED",
    "LAUNCH_UNVETTED",
    "NODE_CONTRACT",
    "OPERATOR_UNLAUNCHABLE",
    "ORACLE_RELAY",
    "PATH_MISSING",
    "PATH_NOT_PORTABLE",
    "PORT_UNDECLARED",
    "QUEUE_ZERO",
    "RATE_INCOMPATIBLE",
    "TURN_PLAN_ABSENT",
    "TYPE_MISMATCH",
    "TYPE_UNKNOWN",
    "CR101",
    "CR102",
  ];
  const top = { embodiment: "so101", dora: 0, ignore_warnings };
  const lines = (table) => Object.entries(table).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  const text = [...lines(top), ...Object.entries(tables).flatMap(([name, table]) => [`[${name}]`, ...lines(table)])];
  const { project, report } = inMemory({ "graphvet.toml": text.join("\n"), "flow.yml": edit(OLD, "dynamic", "x.py") });

  expect(project.config).toMatchObject(top);
  for (const [name, table] of Object.entries(tables))
    expect(name.split(".").reduce((outer, key) => outer[key], project.config)).toMatchObject(table);
  // A table is merged over its default, and a list replaces its default.
  expect(project.config).toMatchObject({
    dataflow: { rungs: { L1: { forbids: ["poses"] } }, arms: { mobile: "franka" }, scenes: { store: ["L0"] } },
    campaign: { providers: { claude: 2 } },
  });
  expect(allCodesOf(report)).toEqual([]);
});

describe("# graphvet: ignore", () => {
  const node = (lines) => ({ "flow.yml": `nodes:\n  - id: a\n    ${lines.join("\n    ")}\n` });

  test.each([
    [["path: absent.py # graphvet: ignore PATH_MISSING"]],
    [["path: absent.py\t#graphvet:ignore QUEUE_ZERO,PATH_MISSING (make builds it)\r"]],
    [["path: absent.py # built by make # graphvet: ignore PATH_MISSING because of that"]],
    [["# graphvet: ignore PATH_MISSING", "path: absent.py"]],
    [["# graphvet: ignore PATH_MISSING", "# graphvet: ignore ENV_UNSET", "path: absent.py"]],
    [["path: >- # graphvet: ignore PATH_MISSING", "  absent.py"]],
  ])("silences the warning in %j, also under --strict", (lines) => {
    expect(codes(node(lines), { strict: true })).toEqual([]);
  });

  test.each([
    [["path: absent.py # graphvet: ignore QUEUE_ZERO"]],
    [["name: x # graphvet: ignore PATH_MISSING", "path: absent.py"]],
    [["# graphvet: ignore PATH_MISSING", "", "path: absent.py"]],
    [["path: absent.py", "# graphvet: ignore PATH_MISSING"]],
    [["description: |", "  # graphvet: ignore PATH_MISSING", "path: absent.py"]],
    [['path: "absent # graphvet: ignore PATH_MISSING"']],
    [["path: absent.py # graphvet: ignores nothing here"]],
  ])("silences nothing in %j", (lines) => {
    expect(codes(node(lines))).toEqual(["PATH_MISSING"]);
  });

  test("works in a module, for that file's lines", () => {
    const files = {
      "flow.yml": "nodes:\n  - {id: m, module: m.yml}\n  - {id: b, path: absent.py}\n",
      "m.yml": "module: {name: m}\nnodes:\n  - {id: a, path: absent.py} # graphvet: ignore PATH_MISSING, NO_SUCH\n",
    };
    expect(inMemory(files).report.warnings.map(({ code, location }) => [code, location.file])).toEqual([
      ["PATH_MISSING", "flow.yml"],
      ["IGNORE_INVALID", "m.yml"],
    ]);
  });

  test("turns no error off, and says so", () => {
    const { report } = inMemory(node(["path: dynamic", "inputs: {x: b/x} # graphvet: ignore INPUT_NO_PRODUCER"]));
    expect(errorsOf(report)).toEqual(["INPUT_NO_PRODUCER"]);
    expect(report.warnings).toMatchObject([{ code: "IGNORE_INVALID", location: { line: 4, column: 41 } }]);
  });

  test("with no code silences nothing, and a misspelt code gets its fix", () => {
    expect(codes(node(["path: absent.py # graphvet: ignore"]))).toEqual(["IGNORE_INVALID", "PATH_MISSING"]);
    const { warnings } = inMemory(node(["path: absent.py # graphvet: ignore PATH_MISING"])).report;
    expect(warnings.at(-1).fix.edits).toMatchObject([{ text: "PATH_MISSING" }]);
  });

  test("silences nothing with a registry", async () => {
    const graph = "nodes:\n  - id: camera\n    env: {A: $GRAPHVET_UNSET} # graphvet: ignore ENV_UNSET\n";
    const cwd = tabletop({ "g.yml": graph });
    const warns = async (...flags) =>
      allCodesOf((await runCli(["validate", "g.yml", "--json", ...flags], { cwd })).json());
    expect([(await warns()).includes("ENV_UNSET"), (await warns("--no-registry")).includes("ENV_UNSET")]).toEqual([
      true,
      false,
    ]);
  });
});
