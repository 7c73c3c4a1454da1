// Which edits are fixes, and which only suggestions.
import { describe, expect, test } from "vitest";
import { runCli } from "../support/cli.mjs";
import { inMemory, internals } from "../support/internals.mjs";
import { folder } from "../support/project.mjs";

/** The first finding's kind of edit with its new texts. A patch must exist exactly when there is a fix. */
function offer(files, options) {
  const inspection = inMemory({ "graphvet.toml": "", ...files }, options);
  const { errors, warnings } = inspection.report;
  const [{ fix, suggestions = [], hint }] = [...errors, ...warnings];
  expect(internals.changesFor(inspection).length > 0).toBe(fix !== undefined);
  for (const { title } of suggestions) if (!title.startsWith("Use ")) expect(hint).toContain(title.slice(1));
  const texts = (fix ? [fix] : suggestions).map(({ edits }) => edits[0].text);
  return `${fix ? "fix" : "suggest"} ${texts.join(" ")}`.trim();
}

const loop = (body, top = "") =>
  `import os\nfrom dora import Node\n${top}\nnode = Node()\nfor event in node:\n    ${body}\n`;
const TICK = "inputs: {tick: dora/timer/secs/1}";

describe("a name that only the code has", () => {
  const input = (written, tested) => ({
    "flow.yml": `nodes:\n- {id: a, path: dynamic, outputs: [data]}\n- {id: b, path: b.py, inputs: {${written}: a/data}}\n`,
    "b.py": loop(`if event["id"] == "${tested}":\n        os.system("go")`),
  });
  test.each([
    ["torqe", "torque", "fix"],
    ["joint_vell", "joint_vel", "fix"],
    ["qvel", "cvel", "suggest"],
    ["arm_qpos", "arm_xpos", "suggest"],
    ["ebrake", "brake", "suggest"],
    ["lock", "clock", "suggest"],
    ["state", "stage", "suggest"],
    ["plan", "plane", "suggest"],
  ])("the input %s for %s: %s", (written, tested, kind) =>
    expect(offer(input(written, tested))).toBe(`${kind} ${tested}`),
  );

  test.each([
    ["KP_GIAN", "KP_GAIN", "fix"],
    ["ILIMIT", "VLIMIT", "suggest"],
  ])("the variable %s for %s: %s", (written, read, kind) => {
    const flow = `nodes:\n- {id: b, path: b.py, env: {${written}: 1}, ${TICK}}\n`;
    expect(offer({ "flow.yml": flow, "b.py": loop(`print(os.getenv("${read}"))`) })).toBe(`${kind} ${read}`);
  });

  test.each([
    'print(os.getenv("KP_GAIN"), os.getenv(input()))',
    'print(os.getenv("KP_GAIN")); vendor.configure(os.environ)',
  ])("a variable is only suggested where the code may read others: %s", (body) => {
    const flow = `nodes:\n- {id: b, path: b.py, env: {KP_GIAN: 1}, ${TICK}}\n`;
    expect(offer({ "flow.yml": flow, "b.py": loop(body, "import vendor") })).toBe("suggest KP_GAIN");
  });

  test.each([
    ["", "fix"],
    ['\n    node.send_output(input(), b"")', "suggest"],
  ])("an output, where the code goes on with %j: %s", (more, kind) => {
    const flow = `nodes:\n- {id: a, path: a.py, outputs: [contuor], ${TICK}}\n- {id: b, path: dynamic, inputs: {x: a/contuor}}\n`;
    expect(offer({ "flow.yml": flow, "a.py": loop(`node.send_output("contour", b"")${more}`) })).toBe(
      `${kind} contour`,
    );
  });
});

test.each([
  ["knee_anglr", "knee_angle", "fix"],
  ["left_angle", "left_ankle", "suggest"],
  ["pgain", "dgain", "suggest"],
  ["estop", "stop", "suggest"],
  ["arm_ddq", "arm_dq", "suggest"],
])("the source %s, where only %s is listed: %s", (written, listed, kind) => {
  const flow = `nodes:\n- {id: a, path: dynamic, outputs: [${listed}]}\n- {id: b, path: dynamic, inputs: {x: a/${written}}}\n`;
  const [given, ...texts] = offer({ "flow.yml": flow }).split(" ");
  expect([given, texts]).toEqual([kind, expect.arrayContaining([`a/${listed}`])]);
});

test.each([
  ["operators: [{id: north, python: o.py, outputs: [wind]}]", "wind", "fix a/north/wind"],
  ["operators: [{id: north, python: o.py, outputs: [wind]}]", "nroth/wind", "fix a/north/wind"],
  ["operators: [{id: north, python: o.py, outputs: [wind]}]", "south/wind", "suggest a/north/wind"],
  ["operator: {python: o.py, outputs: [wind]}", "op/wind", "fix a/wind"],
  ["path: dynamic, outputs: [wind]", "south/wind", "suggest a/wind"],
])("a node with %s, read as %s: %s", (fields, address, expected) => {
  const flow = `nodes:\n- {id: a, ${fields}}\n- {id: b, path: dynamic, inputs: {x: a/${address}}}\n`;
  expect(offer({ "flow.yml": flow, "o.py": "" })).toBe(expected);
});

test.each([
  ["rotro", "fix rotor"],
  ["motor", "suggest rotor"],
])("the command %s, which a dependency may bring, where the package has `rotor`: %s", (path, expected) => {
  const flow = `nodes:\n- {id: a, path: ${path}, build: pip install ./drone}\n`;
  const pyproject = '[project]\nname = "drone"\n[project.scripts]\nrotor = "drone:main"\n';
  const files = { "drone/pyproject.toml": pyproject, "drone/drone.py": "def main(): pass" };
  expect(offer({ ...files, "flow.yml": flow })).toBe(expected);
});

test("a singular and a plural are both suggested, where no code shows which one is sent", () => {
  const flow = "nodes:\n- {id: a, path: dynamic, outputs: [cones]}\n- {id: b, path: dynamic, inputs: {cone: a/cone}}\n";
  expect(offer({ "flow.yml": flow })).toBe("suggest a/cones cone");
});

test.each([
  ["drivers/winch.py", ["drivers/winch.py"], "fix ../../drivers/winch.py"],
  ["./drivers/winch.py", ["site/drivers/winch.py"], "fix ../drivers/winch.py"],
  ["../../../drivers/winch.py", ["drivers/winch.py", "tests/drivers/winch.py"], "fix ../../drivers/winch.py"],
  ["/home/ada/crane/drivers/winch.py", ["drivers/winch.py"], "fix ../../drivers/winch.py"],
  ["../drivres/winch.py", ["site/drivers/winch.py"], "fix ../drivers/winch.py"],
  ["/opt/winch.py", ["winch.py"], "suggest ../../winch.py"],
  ["../drivers/winch.py", ["tests/drivers/winch.py"], "suggest ../../tests/drivers/winch.py"],
  ["north/arm/winch.py", ["site/graphs/south/arm/winch.py"], "suggest south/arm/winch.py"],
  ["winch.py", ["site/graphs/winch.pyi"], "suggest winch.pyi"],
  [
    "drivers/winch.py",
    ["drivers/winch.py", "site/drivers/winch.py"],
    "suggest ../drivers/winch.py ../../drivers/winch.py",
  ],
])("the path %s, in a project with %j: %s", (written, present, expected) => {
  const name = "site/graphs/flow.yml";
  const files = Object.fromEntries(present.map((path) => [path, ""]));
  expect(offer({ ...files, [name]: `nodes:\n- id: a\n  path: ${written}\n` }, { name })).toBe(expected);
});

test("SARIF has a fix, and no suggestion", async () => {
  const flow = (source) =>
    `nodes:\n- {id: a, path: dynamic, outputs: [brake_left]}\n- {id: b, path: dynamic, inputs: {x: a/${source}}}\n`;
  const cwd = folder({ "fix.yml": flow("brake_lfet"), "guess.yml": flow("brake_lift") });
  const [{ results }] = (await runCli(["validate", "--format", "sarif"], { cwd })).json().runs;
  expect(results.map(({ fixes, message }) => [fixes?.length, /Suggestion/.test(message.text)])).toEqual([
    [1, false],
    [undefined, true],
  ]);
});

describe("a vetted node in place of another", () => {
  const REGISTRY = {
    "registry/schema/schemas.toml": '[level]\narrow = "Float32"\nshape = [1]\n',
    "registry/manifests/gauge.yaml":
      "id: gauge\nkind: node\nprovides: [level]\ninputs: {}\noutputs: {level: {schema: level}}\n" +
      "safety_class: perception\neval: null\norigin: local\nsource: nodes/gauge.py\n",
    "nodes/gauge.py": "",
  };
  test.each([
    ["id: sonar, path: new/sonar.py", [], "fix gauge"],
    ["id: sonar, path: new/gauge.py", [], "fix gauge"],
    ["id: sonar, path: new/sonar.py", ["trials/sonar.py"], "suggest gauge"],
    ["id: sonar, path: new/gauge.py", ["trials/gauge.py"], "suggest gauge"],
    ["id: sonar, path: python3, args: new/sonar.py", ["trials/sonar.py"], "suggest gauge"],
    ["id: sonar, path: sonar, build: pip install sonar", [], "suggest gauge"],
    ["id: gauge, path: gauge.py", ["trials/gauge.py"], "fix nodes/gauge.py"],
    ["id: gauge, path: new/sonar.py", ["trials/sonar.py"], "suggest nodes/gauge.py"],
  ])("%s, with %j: %s", (fields, present, expected) => {
    const files = Object.fromEntries(present.map((path) => [path, ""]));
    expect(offer({ ...REGISTRY, ...files, "flow.yml": `nodes:\n- {${fields}, outputs: [level]}\n` })).toBe(expected);
  });

  test.each([
    ["PYTHONOPTIMIZE", ["LAUNCH_UNVETTED"]],
    ["PYTHONPYCACHEPREFIX", ["LAUNCH_UNVETTED"]],
    ["PYTHON_GIL", ["LAUNCH_UNVETTED"]],
    ["HOME", ["LAUNCH_UNVETTED"]],
    ["VIRTUAL_ENV", ["LAUNCH_UNVETTED"]],
    ["PYTHONHASHSEED", []],
  ])("or changed by a top-level %s", (key, codes) => {
    const flow = `env: {${key}: x}\nnodes:\n- {id: gauge, path: nodes/gauge.py}\n`;
    expect(inMemory({ ...REGISTRY, "flow.yml": flow }).report.warnings.map(({ code }) => code)).toEqual(codes);
  });
});
