// What each version of dora accepts, ignores and refuses.
import { describe, expect, test } from "vitest";
import { inMemory } from "../../support/internals.mjs";

const node = (...fields) => `nodes:\n  - id: a\n${fields.map((field) => `    ${field}\n`).join("")}`;
const plain = (...fields) => node("path: dynamic", ...fields);
const timer = (text) => plain(`inputs: {tick: dora/${text}}`);
const FILES = { "a.py": "", "sub/a.py": "" };

function check(text, dora, files = {}) {
  const { errors, warnings } = inMemory({ ...FILES, ...files, "flow.yml": text }, { dora }).report;
  return [...errors, ...warnings];
}
const codes = (...args) =>
  check(...args)
    .map(({ code }) => code)
    .join();
const textsOf = (edit) => edit?.edits.map(({ text }) => text).join();

const INVALID = "GRAPH_INVALID";
const RC1 = "1.0.0-rc.1";
const RC3 = "1.0.0-rc.3";
const RC4 = "1.0.0-rc.4";

describe("at the border between two releases", () => {
  test.each([
    ["git", node("path: x", "git: https://example.com/x"), "0.3.12", "0.3.11", INVALID],
    ["restart_policy", plain("restart_policy: always"), "0.4.0", "0.3.13", INVALID],
    ["top-level env", `env: {A: b}\n${plain()}`, "0.5.0", "0.4.1", INVALID],
    ["finish_grace_secs", plain("finish_grace_secs: 2"), RC3, RC1, INVALID],
    ["deploy", plain("deploy: {machine: m}"), "1", RC4, INVALID],
    ["_unstable_deploy", plain("_unstable_deploy: {machine: m}"), RC4, "1", INVALID],
    ["working_dir", plain("_unstable_deploy: {working_dir: /x}"), "0.3.12", "0.3.11", INVALID],
    [
      "_unstable_debug",
      `_unstable_debug: {publish_all_messages_to_zenoh: true}\n${plain()}`,
      "0.3.10",
      "0.3.9",
      INVALID,
    ],
    [
      "the newer debug flag",
      `_unstable_debug: {enable_debug_inspection: true}\n${plain()}`,
      RC1,
      "0.5.0",
      "FIELD_IGNORED",
    ],
    ["a transport", `communication: {_unstable_local: Shmem}\n${plain()}`, "0.4.1", "0.5.0", INVALID],
    ["a top-level machine", `_unstable_deploy: {machine: m}\n${plain()}`, "0.3.9", "0.3.10", "FIELD_IGNORED"],
    ["custom with source", node("custom: {source: a.py}"), "0.3.11", "0.3.12", INVALID],
    ["custom with path", node("custom: {path: a.py, source: Local}"), "0.3.12", "0.3.11", `${INVALID},FIELD_IGNORED`],
    [
      "restart_policy in custom",
      node("custom: {path: a.py, source: Local, restart_policy: always}"),
      "0.4.0",
      "0.3.13",
      "FIELD_IGNORED",
    ],
    [
      "queue_policy",
      plain("inputs: {t: {source: dora/timer/secs/1, queue_policy: backpressure}}"),
      RC1,
      "0.5.0",
      "FIELD_IGNORED",
    ],
    ["no rotated files", plain("max_rotated_files: 0"), "1", RC4, INVALID],
    ["hz", timer("timer/hz/5"), RC1, "0.5.0", "INPUT_NO_PRODUCER"],
    ["micros", timer("timer/micros/5"), RC3, RC1, "INPUT_NO_PRODUCER"],
    ["logs", timer("logs"), RC1, "0.5.0", "INPUT_NO_PRODUCER"],
    ["a port with slashes", plain("outputs: [/arm/pose]"), "0.5.0", RC1, INVALID],
    ["an id with a dot first", plain().replace("id: a", "id: .a"), RC1, RC3, INVALID],
    ["the id dora", plain().replace("id: a", "id: dora"), RC4, "1", INVALID],
    ["a fraction in env", plain("env: {GAIN: 0.5}"), "0.3.10", "0.3.9", INVALID],
    ["a negative number in env", plain("env: {GAIN: -1}"), "0.3.10", "0.3.9", INVALID],
    ["a quoted fraction", plain('env: {FIRMWARE: "2.10"}'), "0.3.9", "0.3.10", "ENV_ALTERED"],
    ["LD_PRELOAD", plain("env: {LD_PRELOAD: x.so}"), "0.5.0", RC1, "ENV_ALTERED"],
    ["ZENOH_CONFIG", plain("env: {ZENOH_CONFIG: x}"), RC4, "1", "ENV_ALTERED"],
    ["two build lines", plain('build: "make a\\nmake b"'), "0.3.7", "0.3.6", "COMMAND_SUSPECT"],
    ["a blank build line", plain('build: "make a\\n\\nmake b\\n"'), "1", RC4, "COMMAND_SUSPECT"],
    ["quotes in build", plain('build: make "a b"'), "0.3.13", "0.3.12", "COMMAND_SUSPECT"],
    ["quotes in args", node("path: a.py", "args: --say='a b'"), RC1, "0.5.0", "COMMAND_SUSPECT"],
    ["an apostrophe in args", node("path: a.py", "args: --say it's"), "0.5.0", RC1, "COMMAND_SUSPECT"],
    ["a shell node", node("path: shell", "args: echo 'a b'"), "0.5.0", RC1, "PATH_NOT_RUNNABLE"],
    ["a variable in path", node("path: $HOME/x", "build: make"), "0.3.13", "0.3.12", "PATH_MISSING"],
    [
      "a relative path elsewhere",
      node("path: sub/a.py", "_unstable_deploy: {machine: m}"),
      "0.3.11",
      "0.3.12",
      "PATH_NOT_PORTABLE",
    ],
    [
      "the same, earlier",
      node("path: sub/a.py", "_unstable_deploy: {machine: m}"),
      "0.3.7",
      "0.3.6",
      "PATH_NOT_PORTABLE",
    ],
  ])("%s", (_, text, accepting, other, found) => {
    expect([codes(text, accepting), codes(text, other)]).toEqual(["", found]);
  });
});

test("a field beside an operator is dropped up to the last candidate", () => {
  const text = node("operator: {python: a.py}", "outputs: [x]");
  expect(["0.3.5", RC4, 1].map((dora) => codes(text, dora))).toEqual(["FIELD_IGNORED", "FIELD_IGNORED", INVALID]);
});

test("an unknown key on a node is refused by each real version, and only warned of under 0", () => {
  expect(["0.3.5", 0].map((dora) => codes(plain("colour: red"), dora))).toEqual([INVALID, "FIELD_IGNORED"]);
});

test("a key that dora drops is not judged further", () => {
  const text = node("operator: {python: a.py, output_types: {x: Nothing}, min_log_level: loud}");
  expect(codes(text, "0.5.0", { "types/std/broken.yml": "[" })).toBe("FIELD_IGNORED,FIELD_IGNORED");
});

describe("a hint names only what the version has", () => {
  test.each([
    ["a near field", plain("restart_polcy: always"), /restart_policy/],
    ["the list of fields", plain("colour: red"), /`deploy`|max_restarts/],
    ["timers", timer("timer/weeks/1"), /hz|micros|logs/],
    ["kinds of node", node("outputs: [x]"), /ros2|hub/],
    ["queues", plain("inputs: {t: {source: dora/timer/secs/1, queue_size: 0}}"), /backpressure/],
    ["an option of an input", plain("queue_policy: backpressure"), /under the input/],
    ["a key of the node", node("operator: {python: a.py, deploy: {machine: m}}"), /as `deploy`/],
    ["a shell", plain("build: cd x && make"), /sh -c/],
  ])("%s", (_, text, newer) => {
    const words = (dora) =>
      check(text, dora)
        .map(({ detail, hint }) => `${detail} ${hint}`)
        .join();
    expect(words(1)).toMatch(newer);
    expect(words("0.3.12")).toMatch(/\w/);
    expect(words("0.3.12")).not.toMatch(newer);
  });
});

test.each([
  [timer("timer/hz/20"), "0.3.13", "dora/timer/millis/50"],
  [timer("timer/hz/30"), "0.3.13", undefined],
  [timer("timer/millis/0.5"), RC1, undefined],
  [timer("timer/millis/0.5"), RC3, "dora/timer/micros/500"],
  [plain("deploy: {machine: m}"), "0.4.1", "_unstable_deploy"],
  [`debug: {enable_debug_inspection: true}\n${plain()}`, "0.5.0", "_unstable_debug,publish_all_messages_to_zenoh"],
  [plain("env: {GAIN: 0.50}"), "0.3.9", '"0.50"'],
])("the fix follows the version that is named (%#)", (text, dora, fixed) => {
  expect(textsOf(check(text, dora)[0].fix)).toBe(fixed);
});

describe("a module's parameter in args", () => {
  const used = (args, dora) =>
    check(node("module: m.yml", "params: {speed: 2}"), dora, {
      "m.yml": `module: {name: m}\n${node("path: a.py", `args: --speed ${args}`)}`,
    }).map(({ code, fix }) => `${code} ${textsOf(fix)}`);
  const braced = (key) => `\${_param.${key}}`;

  test("is replaced in its exact spelling", () => {
    expect([used(braced("speed"), 1), used("$PARAM_SPEED", 1)]).toEqual([[], []]);
  });
  test("stays text in another case", () => {
    expect(used(braced("SPEED"), 1)).toEqual([`COMMAND_SUSPECT '--speed ${braced("speed")}'`]);
    expect(used("$PARAM_speed", 1)).toEqual(["COMMAND_SUSPECT '--speed $PARAM_SPEED'"]);
  });
  test("has only the braced form before 1.0", () => {
    expect(used("$PARAM_SPEED", RC4)).toEqual([`COMMAND_SUSPECT '--speed ${braced("speed")}'`]);
  });
});

test.each(["0.3.4", "0.3.14", "2", "2.0.0", "latest", ""])("`%s` names no version", (dora) => {
  expect(() => check(plain(), dora)).toThrow(/not a known version/);
  expect(() => check(plain(), undefined, { "graphvet.toml": `dora = "${dora}"` })).toThrow(/not a known version/);
});
