// The descriptor as dora reads it, in plain mode.
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { validateFile } from "../../../dist/index.mjs";
import { allCodesOf, errorsOf, findingOf, folder, plain } from "../../support/project.mjs";

const node = (fields) => `nodes:\n  - {id: a, path: nodes/camera.py, ${fields}}\n`;
const operator = (fields) => `nodes:\n  - {id: a, operator: {python: nodes/camera.py, ${fields}}}\n`;
const ros2 = (fields, ports = "outputs: [scan]") => `nodes:\n  - {id: a, ros2: {${fields}}, ${ports}}\n`;
const operators = (...parts) => `nodes:
  - {id: b, path: dynamic, inputs: {in: ${parts.pop()}}}
  - id: a
    operators: [${parts.map(([id, output]) => `{id: ${id}, shared-library: l, build: make, outputs: [${output}]}`)}]
`;
const source = (text) => node(`outputs: [x, x/y], inputs: {in: "${text}"}`);
const INVALID = "GRAPH_INVALID";

test.each([
  ["a number where text is wanted", "nodes:\n  - {id: 1.10, path: nodes/camera.py, outputs: [1]}", ""],
  ["the same in an operator", operator("outputs: [1]"), INVALID],
  ["a quoted number", node('inputs: {t: {source: dora/timer/secs/1, queue_size: "1"}}'), INVALID],
  ["a float for an integer", node("max_restarts: 1.0"), INVALID],
  ["a hexadecimal integer", node("max_restarts: 0x10"), ""],
  ["blank inputs", node("inputs: "), ""],
  ["null inputs", node("inputs: null"), INVALID],
  ["blank inputs in an operator", operator("inputs: "), INVALID],
  ["a repeated field", node("path: nodes/viewer.py"), INVALID],
  ["a repeated env key", node("env: {A: 1, A: 2}"), "FIELD_IGNORED"],
  ["a repeated output", node("outputs: [x, x]"), ""],
  ["a merge key on a node", node("<<: {name: x}"), INVALID],
  ["a merge key in an operator", operator("<<: {name: x}"), "FIELD_IGNORED"],
  [
    "a bracket closed at its key's indent",
    "nodes:\n  - id: a\n    path: nodes/camera.py\n    outputs: [\n      x,\n    ]\n",
    "",
  ],
  ["two documents", `${node("name: x")}---\n${node("name: y")}`, INVALID],
  ["a tab after a key", "nodes:\t\n  - {id: a, path: nodes/camera.py}", ""],
  ["a tab before a comment", `${node("name: x")}\t# note\n`, INVALID],
  [
    "a tab inside a block scalar",
    "nodes:\n  - id: a\n    path: nodes/camera.py\n    description: |\n      one\n      \ttwo\n",
    "",
  ],
  ["a line break that only dora sees", `# note\u2028\n${node("name: x")}`, INVALID],
  ["a comment directly after a bracket", `${node("name: x").trimEnd()}# note`, ""],
  ["a colon directly before a bracket", node("outputs:[x]"), INVALID],
  ["a dot in an anchor", node("name: &my.name x"), INVALID],
  ["a tag that does not fit", node("max_restarts: !!float 1"), INVALID],
  ["the largest period", source("dora/timer/secs/18446744073709551615"), ""],
  ["a queue past 64 bits", node("inputs: {t: {source: dora/timer/secs/1, queue_size: 18446744073709551616}}"), INVALID],
  ["a pipe in build", node("build: make|tee log"), "COMMAND_SUSPECT"],
  ["a build for sh -c", node(`build: 'sh -c "cd $HOME && make"'`), ""],
  ["no nodes", "nodes: []", INVALID],
  ["no kind", "nodes: [{id: a}]", INVALID],
  ["two kinds", node("operator: {python: nodes/camera.py}"), INVALID],
  [
    "a default outside its kind",
    "nodes: [{id: a, operator: {python: nodes/camera.py}, outputs: [], restart_policy: never}]",
    "",
  ],
  ["the id dora", "nodes: [{id: dora, path: nodes/camera.py}]", INVALID],
  ["args as a list", node("args: [a, b]"), INVALID],
  ["a hub node", "nodes: [{id: a, hub: dora-rs/yolo@^0.5, outputs: [x]}]", ""],
  ["hub with a path", node("hub: yolo"), INVALID],
  ["a branch without git", node("branch: main"), INVALID],
  ["two pins", node("git: https://example.org/x, tag: v1, rev: abc"), INVALID],
  ["a byte size", node("max_log_size: 1.5 gb"), ""],
  ["MiB", node("max_log_size: 4MiB"), INVALID],
  ["101 rotated files", node("max_rotated_files: 101"), INVALID],
  ["no rotated files", node("max_rotated_files: 0"), ""],
  ["spaces in a byte size", node("max_log_size: 2   kb"), ""],
  ["a unit with no number", node("max_log_size: KB"), INVALID],
  ["a hexadecimal pool size", node("shared_memory_pool_size: 0x100"), ""],
  ["a negative pool size", node("shared_memory_pool_size: -1"), INVALID],
  ["a hexadecimal log size, which dora reads as text", node("max_log_size: 0x100"), INVALID],
  ["a start-up timeout", node("startup_timeout: 2.5"), ""],
  ["a start-up timeout on a dynamic node", "nodes: [{id: a, path: dynamic, startup_timeout: 1}]", INVALID],
  ["deploy at the top level", `deploy: {machine: arm}\n${node("name: x")}`, "FIELD_IGNORED"],
  ["an odd operator id that is not read", operator("id: left eye, outputs: [x]"), ""],
  ["an odd operator id that is read", operator("id: left eye, outputs: [x], inputs: {in: a/x}"), INVALID],
  ["a slash in an operator id that is read", operators(["l/r", "x"], "a/l/r/x"), INVALID],
  [
    "a repeated operator id, with the first read",
    operators(["o", "x"], ["o", "y"], "a/o/x"),
    "FIELD_IGNORED,OPERATOR_UNLAUNCHABLE",
  ],
  [
    "a repeated operator id, with the second read",
    operators(["o", "x"], ["o", "y"], "a/o/y"),
    "FIELD_IGNORED,INPUT_NO_PRODUCER,OPERATOR_UNLAUNCHABLE",
  ],
  ["negative seconds", node("restart_delay: -1"), INVALID],
  ["a zero health interval", `health_check_interval: 0\n${node("name: x")}`, INVALID],
  ["a null env value", node("env: {A: }"), INVALID],
  ["a default for a variable", node('env: {A: "${NEVER_SET:-x}", B: $$5}'), ""],
  ["a dropped variable", node("env: {LD_LIBRARY_PATH: /opt}"), "ENV_ALTERED"],
  ["an open quote in args", node(`args: "--name 'x"`), "COMMAND_SUSPECT"],
  ["a version range in build", node('build: pip install dora-rs>=0.3 "a && b"'), ""],
  ["a slash in a port", source("a/x/y"), ""],
  ["a timer with a sign", source("dora/timer/millis/+05"), ""],
  ["a fractional period", source("dora/timer/secs/0.5"), "INPUT_NO_PRODUCER"],
  ["a rate above one a nanosecond", source("dora/timer/hz/1e10"), "INPUT_NO_PRODUCER"],
  ["logs of a node", source("dora/logs/WARN/a"), ""],
  ["logs of an unknown node", source("dora/logs/warn/b"), "PORT_UNDECLARED"],
  ["an unknown log level", source("dora/logs/loud"), "INPUT_NO_PRODUCER"],
  ["the operator id of a single operator", operator("outputs: [x], inputs: {in: a/op/x}"), "INPUT_NO_PRODUCER"],
  ["a wasm operator", "nodes: [{id: a, operator: {wasm: nodes/camera.py}}]", "OPERATOR_UNLAUNCHABLE"],
  ["a ros2 topic", ros2("topic: /scan, message_type: sensor_msgs/LaserScan"), ""],
  ["a ros2 type with msg", ros2("topic: /scan, message_type: sensor_msgs/msg/LaserScan"), INVALID],
  ["a ros2 topic and one port of another name", ros2("topic: /base/scan, message_type: a/B"), ""],
  ["a ros2 topic and its port among several", ros2("topic: /scan, message_type: a/B", "outputs: [log, scan]"), ""],
  ["a ros2 topic and two other ports", ros2("topic: /scan, message_type: a/B", "outputs: [x, y]"), "PORT_UNDECLARED"],
  ["a topics entry and one other port", ros2("topics: [{topic: /base/scan, message_type: a/B}]"), "PORT_UNDECLARED"],
  [
    "a ros2 service without an input",
    ros2("service: /add, service_type: a/B, role: client", "outputs: [response]"),
    INVALID,
  ],
  ["two ros2 modes", ros2("topic: /scan, message_type: a/B, topics: []"), INVALID],
  ["zenoh without compatibility", ros2("topic: /scan, message_type: a/B, transport: {kind: zenoh}"), INVALID],
])("%s", (_, text, code) => expect(allCodesOf(plain(text)).join()).toBe(code));

test("an unknown field gets its near name, at its place", () => {
  expect(plain("nodes:\n  - id: a\n    path: nodes/camera.py\n    restart_polcy: always\n").errors).toMatchObject([
    {
      node: "a",
      detail: expect.stringContaining("`restart_policy`"),
      location: { line: 4, column: 5, end_line: 4, end_column: 18 },
    },
  ]);
});

test.each([
  ["custom", "nodes: [{id: a, custom: {source: nodes/camera.py, outputs: [x]}}]", /`path`/, []],
  ["_unstable_deploy", node("_unstable_deploy: {}"), /`deploy`/, []],
  [
    "_unstable_debug",
    `_unstable_debug: {publish_all_messages_to_zenoh: true}\n${node("name: x")}`,
    /enable_debug_inspection/,
    [],
  ],
  ["communication", `communication: {_unstable_local: Tcp}\n${node("name: x")}`, /delete `communication`/, []],
  ["a free port name", node("outputs: [/observations/x]"), /`observations\/x`/, []],
  ["an unknown node key", node("colour: red"), /remove/, ["FIELD_IGNORED"]],
])("%s is for dora 0", (_, text, hint, warnings) => {
  expect(plain(text).errors).toMatchObject([{ code: INVALID, hint: expect.stringMatching(hint) }]);
  expect(allCodesOf(plain(text, { dora: 0 }))).toEqual(warnings);
});

describe("modules", () => {
  const part = (nodes, header = "inputs: [image], outputs: [small]") =>
    `module: {name: part, ${header}}\nnodes:\n${nodes}`;
  const SHRINK = "  - {id: shrink, path: dynamic, inputs: {image: _mod/image}, outputs: [small]}\n";
  const graph = (use = "module: part.yml, inputs: {image: camera/image}", read = "part/small") => `nodes:
  - {id: camera, path: dynamic, outputs: [image]}
  - {id: part, ${use}}
  - {id: viewer, path: dynamic, inputs: {image: ${read}}}\n`;
  const check = (files) =>
    validateFile("app/flow.yml", {
      cwd: folder(
        Object.fromEntries(
          Object.entries({ "flow.yml": graph(), "part.yml": part(SHRINK), ...files }).map(([name, text]) => [
            `app/${name}`,
            text,
          ]),
        ),
      ),
    });

  test("are read through their header, or by an inner node's full id", () => {
    expect(allCodesOf(check({}))).toEqual([]);
    expect(allCodesOf(check({ "flow.yml": graph(undefined, "part.shrink/small") }))).toEqual([]);
    expect(errorsOf(check({ "flow.yml": graph(undefined, "part/large") }))).toEqual(["INPUT_NO_PRODUCER"]);
  });

  test("a finding points into the module's file, and at the node that uses it", () => {
    expect(
      check({ "part.yml": part(`${SHRINK}  - {id: show, path: dynamic, inputs: {x: shrink/smal}}\n`) }).errors,
    ).toMatchObject([
      {
        edge: "part.shrink/smal -> part.show/x",
        location: { file: "app/part.yml", line: 4 },
        related: [{}, { location: { file: "app/flow.yml", line: 3 } }],
      },
    ]);
  });

  test.each([
    ["missing", { "flow.yml": graph("module: gone.yml") }, /no module file/],
    ["outside", { "flow.yml": graph("module: ../out.yml"), "../out.yml": part(SHRINK) }, /outside/],
    ["cyclic", { "part.yml": part(`${SHRINK}  - {id: again, module: part.yml}\n`) }, /cycle/],
    ["unbound", { "flow.yml": graph("module: part.yml") }, /does not bind/],
    ["without a producer", { "part.yml": part(SHRINK.replace("[small]", "[tiny]")) }, /no node of the module produces/],
    [
      "reading an undeclared input",
      { "part.yml": part(SHRINK.replace("_mod/image", "_mod/depth")) },
      /declares no input/,
    ],
    [
      "with two parameters of one name",
      { "flow.yml": graph("module: part.yml, inputs: {image: camera/image}, params: {n: 1, N: 2}") },
      /PARAM_N/,
    ],
    [
      "bound to a bad timer that no node reads",
      {
        "flow.yml": graph("module: part.yml, inputs: {image: dora/timer/secs/0}"),
        "part.yml": part(SHRINK.replace("image: _mod/image", "")),
      },
      /not a valid source/,
    ],
    ["leaving the project", { "part.yml": part(SHRINK.replace("dynamic", "../x.py")) }, /may not leave/],
  ])("a module that is %s is one located error", (_, files, detail) => {
    expect(check(files).errors).toMatchObject([{ code: INVALID, detail: expect.stringMatching(detail) }]);
  });

  test("a module node may have a build, and a nested one is warned of a field that later releases refuse", () => {
    const outer = part(`${SHRINK}  - {id: more, module: inner.yml, max_restarts: 2}\n`);
    const report = check({
      "flow.yml": graph("module: part.yml, build: make, inputs: {image: camera/image}"),
      "part.yml": outer,
      "inner.yml": "module: {name: inner}\nnodes: [{id: idle, path: dynamic}]\n",
    });
    expect(report).toMatchObject({ errors: [], warnings: [{ detail: expect.stringMatching(/later 1.x.*refuse/) }] });
  });

  test("a link does not bring a module into the project", () => {
    const cwd = folder({ "app/flow.yml": graph(), "out.yml": part(SHRINK) });
    symlinkSync(join(cwd, "out.yml"), join(cwd, "app", "part.yml"));
    expect(validateFile("app/flow.yml", { cwd }).errors[0].detail).toMatch(/outside/);
  });

  test("an unbound optional input is deleted, and a parameter that is not given gets a warning", () => {
    const inner = part(
      SHRINK.replace("path:", 'args: "${_param.size} $PARAM_MODE", path:'),
      "inputs_optional: [image], outputs: [small]",
    );
    const report = check({ "flow.yml": graph("module: part.yml, params: {mode: fast}"), "part.yml": inner });
    expect(allCodesOf(report)).toEqual(["COMMAND_SUSPECT"]);
    expect(findingOf(report, "COMMAND_SUSPECT").detail).toMatch(/^(?!.*MODE).*_param.size/);
  });
});

describe("types", () => {
  const edge = (sent, taken, top = "") => `${top}\nnodes:
  - {id: a, path: dynamic, outputs: [x], output_types: {${sent && `x: "${sent}"`}}}
  - {id: b, path: dynamic, inputs: {x: a/x}, input_types: {x: "${taken}"}}`;
  const core = (type) => `std/core/v1/${type}`;
  const audio = (parameters) => `std/media/v1/AudioFrame${parameters}`;

  test.each([
    [core("UInt8"), core("UInt64"), ""],
    [core("UInt64"), core("UInt8"), "TYPE_MISMATCH"],
    [core("Int8"), core("Int64"), "TYPE_MISMATCH"],
    [core("String"), core("Bytes"), ""],
    [audio("[sample_type=f32]"), audio(""), ""],
    [audio("[sample_type=f32]"), audio("[sample_type=i16]"), "TYPE_MISMATCH"],
    ["Image", core("Bool"), "TYPE_UNKNOWN"],
    ["", core("Bool"), ""],
  ])("%s into %s", (sent, taken, code) => expect(allCodesOf(plain(edge(sent, taken))).join()).toBe(code));

  test("type_rules join types, and strict_types refuses an untyped output", () => {
    expect(
      plain(edge(core("Int8"), core("Int64"), `type_rules: [{from: ${core("Int8")}, to: ${core("Int32")}}]`)).warnings,
    ).toEqual([]);
    expect(errorsOf(plain(edge("", core("Bool"), "strict_types: true")))).toEqual(["TYPE_MISMATCH"]);
  });

  test("types/ defines types, and a file there that dora cannot load is fatal", () => {
    const check = (files) =>
      allCodesOf(
        validateFile("flow.yml", { cwd: folder({ "flow.yml": edge("lab/v1/Scan", "lab/v1/Scan"), ...files }) }),
      );
    expect(check({ "types/lab/v1.yml": "types: {Scan: {arrow: Float32}}" })).toEqual([]);
    expect(check({ "types/lab/v1.yml": "types: {Scan: {}}" })).toEqual([INVALID]);
  });

  test("a contract's types fill in what the dataflow omits", () => {
    const text = "nodes: [{id: a, path: detector/main.py, inputs: {image: dora/timer/secs/1}, outputs: [faces]}]";
    expect(allCodesOf(plain(text))).toEqual(["NODE_CONTRACT", "TYPE_MISMATCH"]);
  });
});
