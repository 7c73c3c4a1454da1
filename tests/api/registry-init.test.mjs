import { existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { load } from "js-yaml";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { lintRegistry, validateFile } from "../../dist/index.mjs";
import { runCli } from "../support/cli.mjs";
import { errorsOf, folder, tabletop, textOf, write } from "../support/project.mjs";
import { breaches, reportSchema } from "../support/schemas.mjs";

const VOCABULARY = "registry/schema/schemas.toml";
const manifestOf = (cwd, id) => load(textOf(cwd, `registry/manifests/${id}.yaml`));
const reasons = (notes) => Object.fromEntries(notes.map(({ node, reason }) => [node, reason]));

async function init(cwd, ...args) {
  const { status, json } = await runCli(["registry", "init", "--json", ...args], { cwd });
  expect(breaches(reportSchema("initReport"), json())).toEqual([]);
  expect(status).toBe(json().ok ? 0 : 1);
  return json();
}

function expectToPass(cwd, ...graphs) {
  expect(lintRegistry({ cwd })).toMatchObject({ errors: [], warnings: [] });
  for (const graph of graphs) expect(validateFile(graph, { cwd, root: "." }).errors).toEqual([]);
}

const PIPELINE = {
  "flows/see.yml": `nodes:
  - {id: cam, path: ../cam.py, inputs: {tick: dora/timer/millis/50}, outputs: [image, depth], output_types: {depth: std/core/v1/Float32}}
  - {id: view, path: ../view.py, inputs: {frame: cam/image, overlay: cam/depth}}`,
  "flows/replay.yml": `nodes:
  - {id: tape, operator: {python: ../tape.py, outputs: [image, "null"]}}
  - {id: view, path: ../view.py, inputs: {frame: tape/image}}
  - {id: view-a2, path: ../view.py, inputs: {frame: tape/image}}`,
  "cam.py": `from dora import Node
node = Node()
for event in node:
    for name in ["image", "depth", "exposure"]:
        node.send_output(name, event["value"])
`,
  "view.py": `from dora import Node
for event in Node():
    if event["type"] == "INPUT":
        if event["id"] == "frame":
            show(event["value"])
        elif event["id"] == "caption":
            draw(event["value"])
`,
  "tape.py": "",
};

test("working graphs give a registry that they pass, with nothing invented", async () => {
  const cwd = folder(PIPELINE);
  const report = await init(cwd, "flows/see.yml", ".");
  expect(report).toMatchObject({ ok: true, skipped: [], review: [], extended: [] });
  expect(readdirSync(join(cwd, "registry/manifests"))).toEqual(["cam.yaml", "tape.yaml", "view.yaml"]);
  expectToPass(cwd, "flows/see.yml", "flows/replay.yml");
  expect(manifestOf(cwd, "cam")).toEqual({
    id: "cam",
    kind: "node",
    provides: ["cam"],
    inputs: { tick: { schema: "timer_tick" } },
    outputs: { image: { schema: "image" }, depth: { schema: "std/core/v1/Float32" }, exposure: { schema: "exposure" } },
    safety_class: "decision",
    eval: null,
    origin: "local",
    source: "cam.py",
  });
  expect(manifestOf(cwd, "tape").outputs).toEqual({ image: { schema: "image" }, null: { schema: "null" } });
  expect(textOf(cwd, "registry/manifests/view.yaml")).toMatch(
    /overlay: .*TODO.*never handles it\n {2}caption: .*TODO: no graph/,
  );
  expect(parse(textOf(cwd, VOCABULARY)).image).toEqual({ arrow: "unknown", shape: "unknown" });
  write(cwd, { "flows/wrong.yml": PIPELINE["flows/see.yml"].replace("frame: cam/image", "frame: cam/depth") });
  expect(errorsOf(validateFile("flows/wrong.yml", { cwd }))).toEqual(["SCHEMA_MISMATCH"]);
  expect(await init(cwd, "flows/see.yml")).toMatchObject({ ok: true, written: [], extended: [] });
});

test("a contract adds its ports and their types", async () => {
  const cwd = folder({
    "g.yml": "nodes: [{id: mic, path: mic/main.py}]",
    "mic/main.py": "",
    "mic/dora-node.yml":
      "{apiVersion: 1, name: mic, namespace: lab, runtime: python, entrypoint: main.py, outputs: {audio: {type: std/media/v1/AudioFrame}}}",
  });
  await init(cwd, "g.yml");
  expect(manifestOf(cwd, "mic").outputs).toEqual({ audio: { schema: "std/media/v1/AudioFrame" } });
});

test("a registry is extended: its schemas are reused, and no text of it changes", async () => {
  const cwd = tabletop({
    "g.yaml": `nodes:
  - {id: camera, path: nodes/camera.py, outputs: [rgb_overhead]}
  - {id: blur, path: blur.py, inputs: {image: camera/rgb_overhead}, outputs: [turn]}`,
    "blur.py": "",
  });
  const vocabulary = textOf(cwd, VOCABULARY).trimEnd().replaceAll("\n", "\r\n");
  write(cwd, { [VOCABULARY]: vocabulary });
  await runCli(["registry", "lock"], { cwd });
  expect(await init(cwd, "g.yaml")).toMatchObject({
    written: ["registry/manifests/blur.yaml"],
    extended: [VOCABULARY],
    hint: expect.stringMatching(/locked/),
  });
  expect(textOf(cwd, VOCABULARY).startsWith(vocabulary)).toBe(true);
  expect(textOf(cwd, VOCABULARY)).not.toMatch(/[^\r]\n/);
  expect(manifestOf(cwd, "blur")).toMatchObject({
    inputs: { image: { schema: manifestOf(cwd, "camera").outputs.rgb_overhead.schema } },
    outputs: { turn: { schema: "blur_turn" } },
  });
  await runCli(["registry", "lock"], { cwd });
  expectToPass(cwd, "g.yaml");
});

test("a node with a motion port gets no evalcard, and stays under the guard rule", async () => {
  const cwd = folder({
    "g.yml": `nodes:
  - {id: plan, path: a.py, outputs: [joint_cmd]}
  - {id: arm, path: a.py, inputs: {joint_cmd: plan/joint_cmd}}
  - {id: verifier-x, path: a.py}
  - {id: sim_bridge, path: a.py}`,
    "a.py": "",
  });
  expect(Object.keys(reasons((await init(cwd, "g.yml")).review))).toEqual(["plan", "arm", "verifier-x"]);
  expect(errorsOf(validateFile("g.yml", { cwd }))).toEqual(["EVAL_MISSING_FOR_MOTION", "MOTION_UNGATED"]);
});

test("each node that it cannot vouch for is listed with the reason", async () => {
  const cwd = folder({
    "g.yml": `nodes:
  - {id: fine, path: a.py}
  - {id: FINE, path: a.py}
  - {id: yolo, path: dora-yolo, build: pip install dora-yolo==0.3}
  - {id: hand, path: dynamic}
  - {id: wrapped, path: python3, args: a.py}
  - {id: unbuilt, path: target/debug/x}
  - {id: hidden, path: link, build: pip install link}
  - {id: command, path: some-tool}
  - {id: away, path: link/b.py}
  - {id: twice, path: a.py}`,
    "h.yml": "nodes: [{id: twice, path: b.py}]",
    "a.py": "",
    "b.py": "",
  });
  symlinkSync(folder({ "b.py": "" }), join(cwd, "link"));
  expect(reasons((await init(cwd, "g.yml", "h.yml")).skipped)).toEqual({
    FINE: expect.stringMatching(/is taken/),
    hand: expect.stringMatching(/dynamic/),
    wrapped: expect.stringMatching(/args/),
    unbuilt: expect.stringMatching(/build it first/),
    hidden: expect.stringMatching(/is a folder/),
    command: expect.stringMatching(/no Python distribution/),
    away: expect.stringMatching(/outside the root/),
    twice: expect.stringMatching(/`a.py` and `b.py`/),
  });
  expect(manifestOf(cwd, "yolo").source).toBe("pip:dora-yolo");
  expectToPass(cwd);
});

test("nothing is written for a broken graph, a broken registry, or a schema that asks for more", async () => {
  const files = { "g.yml": "nodes: [{id: a, path: a.py}]", "a.py": "" };
  const typo = folder({ ...files, "h.yml": "nodes: [{id: b, path: a.py, inputs: {x: nobody/x}}]" });
  expect(errorsOf(await init(typo, "g.yml", "h.yml"))).toEqual(["INPUT_NO_PRODUCER"]);
  expect(errorsOf(await init(typo, "absent.yml"))).toEqual(["GRAPH_INVALID"]);
  expect(existsSync(join(typo, "registry"))).toBe(false);
  expect(await init(folder({ ...files, [VOCABULARY]: "[" }), "g.yml")).toMatchObject({ ok: false, written: [] });
  const strict = folder({ ...files, "registry/schema/capability.schema.json": '{"required": ["embodiment"]}' });
  expect(await init(strict, "g.yml")).toMatchObject({
    ok: false,
    written: [],
    skipped: [{ node: "a", reason: expect.stringMatching(/embodiment/) }],
  });
});

test("it writes through no link that leads out of the root", async () => {
  const [cwd, elsewhere] = [folder({ "g.yml": "nodes: [{id: a, path: a.py}]", "a.py": "" }), folder()];
  symlinkSync(elsewhere, join(cwd, "registry"));
  expect((await runCli(["registry", "init", "g.yml"], { cwd })).status).toBe(2);
  expect(readdirSync(elsewhere)).toEqual([]);
});
