import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, existsSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createValidator, lintRegistry, searchRegistry, validateFile, validateText } from "../../dist/index.mjs";
import { runCli, spawnCli } from "../support/cli.mjs";
import { edit, errorsOf, folder, TABLETOP, tabletop, textOf, write } from "../support/project.mjs";

const CAMERA = "registry/manifests/camera.yaml";
const camera = (...pairs) => edit(textOf(TABLETOP, CAMERA), ...pairs);
const GRAPH = "nodes: [{id: camera}]";

test("the example registry is clean", async () => {
  expect((await runCli(["registry", "lint", "--json"])).json()).toEqual({
    ok: true,
    checked: 16,
    errors: [],
    warnings: [],
  });
});

test.each([
  ["a manifest that does not parse", { [CAMERA]: "id: [" }, CAMERA],
  ["a manifest that breaks the schema", { [CAMERA]: camera("rate_hz: 25", "rate_hz: fast") }, CAMERA],
  ["a key that is no Unicode", { [CAMERA]: camera("origin:", '"\\uD800": 1\norigin:') }, CAMERA],
  ["the same after a backslash", { [CAMERA]: camera("origin:", '"\\\\\\uD800": 1\norigin:') }, CAMERA],
  ["an unknown source scheme", { [CAMERA]: camera("source: ", "source: git:") }, CAMERA],
  [
    "two manifests with one id",
    { "registry/manifests/copy.yaml": camera("A real", "The same") },
    "registry/manifests/copy.yaml",
  ],
  ["a vocabulary that does not parse", { "registry/schema/schemas.toml": "[" }, "registry/schema/schemas.toml"],
  [
    "a schema that is no JSON",
    { "registry/schema/capability.schema.json": '{"type": }' },
    "registry/schema/capability.schema.json",
  ],
  [
    "a lax schema and no safety class",
    { "registry/schema/capability.schema.json": "{}", [CAMERA]: camera(/safety_class.*/, "") },
    CAMERA,
  ],
  [
    "a schema of its own",
    { "registry/schema/capability.schema.json": '{"properties": {"id": {"not": {"const": "camera"}}}}' },
    CAMERA,
  ],
])("%s fails every graph, located in that file", (_, files, file) => {
  const report = validateText(GRAPH, "g.yaml", { cwd: tabletop(files) });
  expect(report.errors).toMatchObject([{ code: "GRAPH_INVALID", node: "(registry)", location: { file } }]);
  expect(report.dist_state).toEqual({ "tabletop-neural-locator": null });
});

test.each([["id: ["], [camera("rate_hz: 25", "rate_hz: fast")], [camera("id: camera\n", "")], ["- a"]])(
  "a broken manifest is named in the detail (%#)",
  (manifest) => {
    const { errors } = validateText(GRAPH, "g.yaml", { cwd: tabletop({ [CAMERA]: manifest }) });
    expect(errors).toMatchObject([{ detail: expect.stringContaining("`camera.yaml`") }]);
  },
);

test("a local manifest needs no rate, latency, robot or evalcard, and fits any robot", () => {
  const manifest = `id: camera
kind: node
provides: [images]
inputs: {tick: {schema: rgb_image}}
outputs: {frame: {schema: rgb_image}}
safety_class: perception
eval: null
origin: local
source: nodes/camera.py
`;
  const cwd = tabletop({ [CAMERA]: manifest });
  expect(lintRegistry({ cwd })).toMatchObject({ errors: [], warnings: [] });
  const graph = "nodes: [{id: camera, inputs: {tick: dora/timer/secs/9}}]";
  expect(validateText(graph, "g.yaml", { cwd, embodiment: "crane" })).toMatchObject({ errors: [], warnings: [] });
  expect(searchRegistry({ provides: "images", embodiment: "crane" }, { cwd }).matches).toHaveLength(1);
  write(cwd, { "registry/schema/capability.schema.json": "{}", [CAMERA]: `${manifest}embodiment: {gripper: any}\n` });
  expect(errorsOf(lintRegistry({ cwd }))).toEqual(["GRAPH_INVALID"]);
});

test("lint warns of a motion node whose ports the guard rule does not know", () => {
  const DRIVER = "registry/manifests/arm-driver.yaml";
  const driver = textOf(TABLETOP, DRIVER).replaceAll("_cmd:", "_goal:");
  const cwd = tabletop({ [DRIVER]: driver });
  expect(lintRegistry({ cwd })).toMatchObject({ ok: true, warnings: [{ code: "MOTION_PORTS_MISSING" }] });
  write(cwd, { "graphvet.toml": '[dataflow]\nmotion_ports = ["joint_cmd", "joint_goal"]\n' });
  expect(lintRegistry({ cwd }).warnings).toEqual([]);
});

test("a manifest may use merge keys, CRLF and a BOM", () => {
  const merged = camera(
    "rgb_overhead: {",
    "rgb_overhead: &image {",
    "depth_overhead: {schema: depth_image, latency_class: soft_rt}",
    "depth_overhead: {<<: *image, schema: depth_image}",
  );
  expect(lintRegistry({ cwd: tabletop({ [CAMERA]: `\uFEFF${merged.replaceAll("\n", "\r\n")}` }) }).errors).toEqual([]);
});

test.each([
  [camera("id: camera", "id: webcam"), /file's name/],
  [camera("rgb_image", "rgb_imgae"), /not in the vocabulary/],
  [camera("rgb_overhead", "joint_cmd_safe"), /emits `joint_cmd_safe`/],
  [camera("origin: hub", "origin: agent-authored"), /no evalcard/],
  [camera("origin:", "specializes: recorder\norigin:"), /no capability in common/],
])("lint finds fault %#", (manifest, detail) => {
  expect(lintRegistry({ cwd: tabletop({ [CAMERA]: manifest }) })).toMatchObject({
    ok: false,
    errors: [{ detail: expect.stringMatching(detail), location: { file: CAMERA } }],
  });
});

test("a source must be a regular file inside the root", () => {
  const cwd = tabletop();
  symlinkSync(join(folder({ "x.py": "" }), "x.py"), join(cwd, "nodes", "link.py"));
  for (const source of ["nodes", "nodes/link.py", "../x.py", join(cwd, "nodes/camera.py")]) {
    write(cwd, { [CAMERA]: camera("nodes/camera.py", source) });
    expect(errorsOf(validateText(GRAPH, "g.yaml", { cwd })), source).toEqual(["SOURCE_INVALID"]);
  }
});

test("search filters by embodiment and by what can launch", async () => {
  const ids = (query) => searchRegistry(query, { cwd: TABLETOP }).matches.map(({ id }) => id);
  expect(ids({ provides: "object_pose" })).toEqual(["color-locator", "mask-locator", "neural-locator", "pose-lookup"]);
  expect(ids({ provides: "object_pose", installed: true })).not.toContain("neural-locator");
  expect(["mobile", "so101"].map((embodiment) => ids({ provides: "arm_hardware", embodiment }))).toEqual([
    ["arm-driver"],
    [],
  ]);
  expect((await runCli(["registry", "search", "--provides", "images", "--json"])).json()).toMatchObject({
    ok: true,
    matches: [{ id: "camera", kind: "node", launchable: true, applies_when: null, specializes: null }],
  });
});

test("a validator sees a changed registry at once", () => {
  const cwd = tabletop();
  const validator = createValidator({ cwd });
  expect(validator.validateText(GRAPH, "g.yaml").ok).toBe(true);
  write(cwd, { [CAMERA]: camera("[franka,", "[frankb,") });
  expect(errorsOf(validator.validateText(GRAPH, "g.yaml"))).toEqual(["EMBODIMENT_MISMATCH"]);
});

describe("the Python environment", () => {
  const NEURAL = "nodes: [{id: neural-locator}]";
  const METADATA = "Metadata-Version: 2.1\nName: Tabletop.Neural_Locator\nVersion: 1.4\n";
  async function validate(cwd, flags, variables) {
    write(cwd, { "g.yaml": NEURAL });
    const env = { VIRTUAL_ENV: "", CONDA_PREFIX: "", ...variables };
    return (await runCli(["validate", "g.yaml", "--json", ...flags], { cwd, env })).json();
  }

  test.skipIf(spawnSync("python3", ["-c", "import venv"]).status !== 0)(
    "is a real venv, in which no code runs",
    async () => {
      const cwd = tabletop();
      const venv = join(cwd, ".venv");
      execFileSync("python3", ["-m", "venv", "--without-pip", venv]);
      const site = execFileSync(join(venv, "bin/python"), ["-c", "import site; print(site.getsitepackages()[0])"], {
        encoding: "utf8",
      }).trim();
      expect(await validate(cwd, [])).toMatchObject({
        errors: [{ code: "INSTALL_MISSING" }],
        dist_state: { "tabletop-neural-locator": null },
      });

      const trap = `import os; open(${JSON.stringify(join(cwd, "ran"))}, "w")\n`;
      write(site, {
        "tabletop_neural_locator-1.4.dist-info/METADATA": METADATA,
        "trap.pth": trap,
        "sitecustomize.py": trap,
      });
      write(cwd, { "site.py": trap, "os.py": trap });
      const elsewhere = tabletop();
      for (const report of [
        await validate(cwd, []),
        await validate(elsewhere, ["--python", venv]),
        await validate(elsewhere, ["--python", join(venv, "bin/python")]),
        await validate(elsewhere, [], { VIRTUAL_ENV: venv }),
        await validate(elsewhere, [], { CONDA_PREFIX: venv }),
      ]) {
        expect(report).toMatchObject({ ok: true, dist_state: { "tabletop-neural-locator": "1.4" } });
      }
      expect(existsSync(join(cwd, "ran"))).toBe(false);

      rmSync(join(site, "tabletop_neural_locator-1.4.dist-info"), { recursive: true });
      write(cwd, { "checkout/Tabletop_Neural.Locator.egg-info/PKG-INFO": METADATA });
      expect((await validate(cwd, [])).ok).toBe(false);
      write(site, { "editable.pth": `${join(cwd, "checkout")}\n` });
      expect((await validate(cwd, [])).ok).toBe(true);
    },
  );

  test.each([
    ["hangs", "exec sleep 600", /no answer/],
    ["fails", "exit 3", /exit status 3/],
    ["babbles", "echo hello", /did not answer as Python/],
  ])("that %s is named, and has nothing installed", (_, script, cause) => {
    const cwd = tabletop({ snake: `#!/bin/sh\n${script}\n` });
    chmodSync(join(cwd, "snake"), 0o755);
    for (const report of [
      spawnCli(["validate", "-", "--json", "--python", "./snake"], { cwd, input: NEURAL }).json(),
      validateText(NEURAL, "g.yaml", { cwd, python: "./snake" }),
    ]) {
      expect(report.errors).toMatchObject([
        { code: "INSTALL_MISSING", hint: expect.stringMatching(cause), detail: expect.stringContaining("snake") },
      ]);
    }
  });

  test("that does not exist is said so", async () => {
    expect((await validate(tabletop(), [], { PATH: "" })).errors[0].hint).toMatch(/no Python was found/);
  });

  test("is not probed for a registry without pip sources", async () => {
    const cwd = tabletop({ snake: '#!/bin/sh\ntouch "$0.ran"\n' });
    chmodSync(join(cwd, "snake"), 0o755);
    rmSync(join(cwd, "registry/manifests/neural-locator.yaml"));
    expect([(await validate(cwd, ["--python", "./snake"])).dist_state, existsSync(join(cwd, "snake.ran"))]).toEqual([
      {},
      false,
    ]);
  });
});

test.each([
  [{ not: { required: ["nickname"] } }, []],
  [{ not: { required: ["source"] } }, ["GRAPH_INVALID"]],
  [{ properties: { id: { $ref: "#/$defs/short" } }, $defs: { short: { maxLength: 2 } } }, ["GRAPH_INVALID"]],
  [{ properties: { id: { oneOf: [{ type: "string" }, { type: "array", pattern: "[" }] } } }, ["GRAPH_INVALID"]],
  [{ properties: { "\udc00": true } }, ["GRAPH_INVALID"]],
])("the registry's own schema %j gives %j", (rules, errors) => {
  const cwd = tabletop({ "registry/schema/capability.schema.json": JSON.stringify(rules) });
  expect(errorsOf(validateFile("graphs/expert_t0.yaml", { cwd }))).toEqual(errors);
});
