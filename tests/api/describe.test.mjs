import { createHash } from "node:crypto";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeFile } from "../../dist/index.mjs";
import { runCli } from "../support/cli.mjs";
import { CAMPAIGN, edit, example, folder, TABLETOP, tabletop, textOf } from "../support/project.mjs";
import { breaches, schema } from "../support/schemas.mjs";

const digest = (...path) =>
  createHash("sha256")
    .update(readFileSync(join(...path)))
    .digest("hex");

/** Each description of these tests must also fit the shipped schema. */
function described(path, options) {
  const description = describeFile(path, options);
  expect(breaches(schema("describe"), description)).toEqual([]);
  return description;
}

test("a launcher learns the rung, the roles and the plan", async () => {
  const description = described("graphs/expert_l1.yaml", { cwd: TABLETOP });
  const plan = JSON.parse(textOf(TABLETOP, "graphs/turn_plans/expert_l1.json"));
  expect(description).toMatchObject({
    ok: true,
    embodiment: "franka",
    rung: "L1",
    forbidden_outputs: ["poses"],
    bridges: ["table-sim"],
    barriers: ["turn-barrier"],
    turn_plan: plan,
  });
  expect([...description.participants].sort()).toEqual(Object.keys(plan.participants));
  expect((await runCli(["describe", "graphs/expert_l1.yaml", "--json"])).json()).toEqual(description);
  expect(breaches(schema("describe"), { ...description, nodes: [{ id: "a" }] })).not.toEqual([]);
});

test("files are named from the root, however it is reached, with the hash of their bytes", () => {
  const root = tabletop({
    "graphvet.toml": "",
    "graphs/g.yaml": "\uFEFFnodes:\r\n  - {id: camera-a2, outputs: [rgb_overhead], deploy: {machine: rig}}\r\n",
  });
  const cwd = folder();
  symlinkSync(root, join(cwd, "link"));
  const { files, nodes } = described("link/graphs/g.yaml", { cwd, root: "link" });
  const names = [
    "graphs/g.yaml",
    "graphvet.toml",
    "nodes/camera.py",
    "registry/manifests/camera.yaml",
    "registry/schema/schemas.toml",
  ];
  expect(files).toEqual(Object.fromEntries(names.map((name) => [name, digest(root, name)])));
  expect(nodes).toEqual([
    {
      id: "camera-a2",
      manifest: "camera",
      source: "nodes/camera.py",
      machine: "rig",
      inputs: {},
      outputs: { rgb_overhead: [] },
    },
  ]);
});

test("modules and operators are resolved, with no registry", () => {
  const cwd = folder({
    "flow.yml": `nodes:
  - {id: ops, operators: [{id: a, python: op.py, inputs: {tick: dora/timer/secs/1}, outputs: [x]}]}
  - {id: m, module: outer.yml, inputs: {x: ops/a/x}}`,
    "outer.yml": "module: {name: outer, inputs: [x]}\nnodes: [{id: n, module: lib/inner.yml, inputs: {x: _mod/x}}]",
    "lib/inner.yml": "module: {name: inner, inputs: [x]}\nnodes: [{id: sink, path: sink.py, inputs: {v: _mod/x}}]",
    "op.py": "",
    "lib/sink.py": "",
  });
  const { nodes, files, turn_plan } = described("flow.yml", { cwd });
  expect(nodes).toMatchObject([
    { id: "ops", source: "op.py", inputs: { "a/tick": "dora/timer/secs/1" }, outputs: { "a/x": ["m.n.sink"] } },
    { id: "m.n.sink", manifest: null, source: "lib/sink.py", inputs: { v: "ops/a/x" } },
  ]);
  expect(Object.keys(files)).toEqual(["flow.yml", "lib/inner.yml", "lib/sink.py", "op.py", "outer.yml"]);
  expect(turn_plan).toBeNull();
});

test("an invalid graph is described with exit status 0, and an unreadable one gives 1", async () => {
  const cwd = tabletop({
    "graphs/g.yaml": edit(example("expert_l1"), "PERCEPTION: L1", "PERCEPTION: L9"),
    "bad.yaml": "nodes: [",
    "bad.json": "{",
  });
  expect(described("graphs/g.yaml", { cwd })).toMatchObject({ ok: false, rung: "L2" });
  expect(await runCli(["describe", "graphs/g.yaml"], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^graphs\/g.yaml: not ok.*rung: +L2.*joint_cmd +<- budget-guard\/joint_cmd_safe/s),
  });
  for (const name of ["bad.yaml", "bad.json", "absent.yaml"]) {
    const { status, stderr, json } = await runCli(["describe", name, "--json"], { cwd });
    expect([status, json().ok, json()]).toEqual([1, false, described(name, { cwd })]);
    expect(stderr).toContain(`${name}:1:`);
  }
});

function campaign(nodes, fields) {
  const listed = nodes.map(([label, depends_on, provider]) => ({ label, depends_on, provider, role: "probe" }));
  const cwd = folder({ "c.json": JSON.stringify({ ...JSON.parse(CAMPAIGN), nodes: listed, ...fields }) });
  return described("c.json", { cwd });
}

test("a campaign's rounds follow the slowest provider of each wave", () => {
  const nodes = [
    ["end", ["a", "mid"]],
    ["mid", ["c"]],
    ["a", []],
    ["b", []],
    ["c", []],
    ["d", [], "claude"],
    ["e", [], "claude"],
    ["f", [], "claude"],
  ];
  expect(campaign(nodes, { workers: { chatgpt: 2 } })).toMatchObject({
    waves: [["a", "b", "c", "d", "e", "f"], ["mid"], ["end"]],
    critical_path: ["c", "mid", "end"],
    rounds: 5,
    providers: { chatgpt: { calls: 5, workers: 2, ceiling: 8 }, claude: { calls: 3, workers: 1, ceiling: 2 } },
  });
});

test("a campaign with a cycle and a bad request is described as far as it can run", () => {
  const nodes = [
    ["a", []],
    ["b", ["a", "c"]],
    ["c", ["b"]],
    ["d", ["absent"]],
  ];
  expect(campaign(nodes, { provider: "__proto__", workers: 0 })).toMatchObject({
    ok: false,
    waves: [["a", "d"]],
    rounds: 2,
    providers: JSON.parse('{"__proto__": {"calls": 4, "workers": 0, "ceiling": null}}'),
  });
});
