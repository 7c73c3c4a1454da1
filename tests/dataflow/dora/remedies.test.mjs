import { expect, test } from "vitest";
import { edit, errorsOf, example, folder, patched, plain, vetted } from "../../support/project.mjs";

const fixed = (text, options) => patched(text, { name: "flow.yml", root: folder(), ...options });
const node = (fields) => `nodes:\n  - id: a\n    path: dynamic\n    outputs: [x, y]\n${fields}\n`;
const timer = (text) => node(`    inputs:\n      tick: dora/timer/${text}`);

test.each([
  ["usecs/500", "micros/500"],
  ["msec/100", "millis/100"],
  ["Seconds/2", "secs/2"],
  ["nsecs/7", "nanos/7"],
  ["milis/20", "millis/20"],
  ["khz/2", "hz/2000"],
  ["kHz/0.07", "hz/70"],
  ["mins/5", "secs/300"],
  ["secs/0.5", "millis/500"],
  ["millis/33.3", "micros/33300"],
  ["100ms", "millis/100"],
  ["millis/100ms", "millis/100"],
  ["30/hz", "hz/30"],
])("the timer %s is %s", (wrong, right) => expect(fixed(timer(wrong))).toBe(timer(right)));

test.each(["mhz/2", "csecs/5", "millis/2s", "500", "millis/0", "millis/1/2", "nanos/0.5", "ticks/4"])(
  "the timer %s states no one period, and is not patched",
  (text) => expect([errorsOf(plain(timer(text))), fixed(timer(text))]).toEqual([["INPUT_NO_PRODUCER"], timer(text)]),
);

test("for dora 0.x a timer gets only its two units, and is not rounded", () => {
  expect([timer("fps/50"), timer("secs/0.0333")].map((text) => fixed(text, { dora: 0 }))).toEqual([
    timer("millis/20"),
    timer("secs/0.0333"),
  ]);
});

test("a manifest's rate does not replace a number whose unit is unknown", () => {
  const text = edit(example("expert_t0"), "dora/timer/millis/1000", "dora/timer/ticks/40");
  expect(patched(text)).toBe(text);
});

test.each([
  ["    inputs:\n      - p: a/x # one\n      - q: a/y", "    inputs:\n      p: a/x # one\n      q: a/y"],
  ["    inputs:\n    - p:\n        source: a/x", "    inputs:\n      p:\n        source: a/x"],
  ["    inputs: [p: a/x, q: a/y]", "    inputs: {p: a/x, q: a/y}"],
  ["    env:\n      - MODE=fast\n      - SIZE=4", "    env:\n      MODE: fast\n      SIZE: '4'"],
  ["    cpu_affinity: 0, 1", "    cpu_affinity: [0, 1]"],
  ["    max_log_size: 4MiB", "    max_log_size: 4MB"],
])("%j is one finding, with a fix", (wrong, right) => {
  expect([plain(node(wrong)).errors.length, fixed(node(wrong))]).toEqual([1, node(right)]);
});

test.each(["    inputs: [p]", "    inputs: [a/x, a/y]", "    inputs: [{name: p, source: a/x}]", "    min_restarts: 3"])(
  "%j is one finding, with no fix",
  (wrong) => expect([plain(node(wrong)).errors.length, fixed(node(wrong))]).toEqual([1, node(wrong)]),
);

test("a list of sources is not blamed for its ports, but a leak in it is found", () => {
  const inputs = /inputs:\n +episode_goal: episode-runner\/episode_goal\n(?= +turn).*\n/;
  const turn = "{turn: {source: turn-barrier/turn, queue_size: 4, queue_policy: backpressure}}";
  const codes = (source) =>
    errorsOf(vetted(edit(example("expert_t0"), inputs, `inputs: [episode-runner/episode_goal, ${source}, ${turn}]\n`)));
  expect([codes("table-sim/joint_state"), codes("table-sim/oracle_state")]).toEqual([
    ["GRAPH_INVALID"],
    ["GRAPH_INVALID", "ORACLE_LEAK"],
  ]);
});

test.each(["AISLE_PERCEPTION", "AISLE_EMBODIMENT", "AISLE_TURN_NODE", "AISLE_SCENE", "AISLE_TASK_TIER", "OTHER"])(
  "a list or a mapping as %s is called that",
  (key) => {
    for (const [value, words] of [
      ["[a]", "a list"],
      ["{a: b}", "a mapping"],
    ]) {
      const { errors } = vetted(edit(example("expert_t0"), "    env:\n", `    env:\n      ${key}: ${value}\n`));
      const details = errors.map(({ detail }) => detail).join("\n");
      expect(details).toContain(words);
      expect(details).not.toContain("empty string");
    }
  },
);
