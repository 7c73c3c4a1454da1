// The cache changes how long a check takes, and nothing else.
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { runCli } from "../support/cli.mjs";
import { LOOPS } from "../support/code.mjs";
import { internals } from "../support/internals.mjs";
import { folder, tabletop, write } from "../support/project.mjs";

const { contentStore, diskCache, inspect, lockRegistryOf, nodeHost, Workspace } = internals;

afterEach(() => vi.unstubAllEnvs());

const PROJECT = {
  "graphvet.toml": "",
  "flow.yml": `nodes:
  - {id: eye, path: eye.py, env: {GAIM: 2}, inputs: {tick: dora/timer/secs/1}, outputs: [pose, grip]}
  - {id: arm, path: target/debug/arm, build: cargo build -p arm, inputs: {pose: eye/pose, grip: eye/grip}}
  - {id: lamp, path: lamp, build: cc lamp.c -o lamp, inputs: {pose: eye/pose, grip: eye/grip}}
  - {id: log, path: log.py, inputs: {pose: eye/pose}}
`,
  "eye.py": LOOPS.py("node.send_output(ports.OUT, pa.array([1.5]))", "import pyarrow as pa\nfrom rig import ports"),
  "log.py": LOOPS.py('if name == ports.OUT:\n    keep(event["metadata"]["grip"])', "from rig import ports"),
  "rig/__init__.py": "import os\nGAIN = os.getenv('GAIN')\n",
  "rig/ports.py": 'OUT = "pose"\ndef spare(node):\n    node.send_output("lid", b"")\n',
  "Cargo.toml": '[package]\nname = "arm"\nversion = "0.1.0"\n',
  "src/main.rs": LOOPS.rs("if name.as_str() == ports::IN { apply(data); }", "mod ports;"),
  "src/ports.rs": 'pub const IN: &str = "pose";\n',
  "lamp.c": LOOPS.c("if (!strcmp(name, IN)) apply(data);", '#include "ports.h"'),
  "ports.h": '#define IN "pose"\n',
};

/** `undefined` deletes the file. */
const EDITS = [
  (text) => text.replace("pose", "grip"),
  (text) => text.replace("lid", "grip").replace("GAIN'", "GAIT'"),
  (text) => `\n\n${text}`,
  (text) => text.replaceAll("\n", "\r\n"),
  (text) => `${text}(`,
  (text) => text.slice(0, text.length / 2),
  () => undefined,
];
const DAMAGES = [() => "", (text) => text.slice(0, -9), (text) => text.replace("pose", "grip"), (_, other) => other];

/** As a new process would make it. */
function reportOf(root, stored, name = "flow.yml") {
  return inspect(new Workspace(nodeHost(root, stored), {}), name).report;
}

function entriesIn(cache) {
  const paths = readdirSync(cache, { recursive: true }).map((name) => join(cache, name));
  return paths.filter((path) => statSync(path).isFile());
}

test("a report is the same with the cache empty, full and damaged, after any edits", () => {
  const [root, cache] = [folder(PROJECT), folder()];
  vi.stubEnv("GRAPHVET_CACHE_DIR", cache);
  const bytesWith = (disk) => JSON.stringify(reportOf(root, contentStore(disk)));
  const seen = new Set([bytesWith(diskCache)]);
  const edit = fc.tuple(fc.constantFrom(...Object.keys(PROJECT).slice(2)), fc.constantFrom(...EDITS));
  const damage = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.constantFrom(...DAMAGES)), { minLength: 8, maxLength: 8 });
  const holds = (edits, damages) => {
    write(root, PROJECT);
    for (const [name, change] of edits) {
      const text = change(PROJECT[name]);
      if (text === undefined) rmSync(join(root, name), { force: true });
      else write(root, { [name]: text });
    }
    const expected = bytesWith(undefined);
    seen.add(expected);
    // The cache holds what earlier versions of these files gave.
    expect(bytesWith(diskCache)).toBe(expected);
    const save = vi.fn();
    expect(bytesWith({ ...diskCache, save })).toBe(expected);
    expect(save).not.toHaveBeenCalled();
    const entries = entriesIn(cache);
    for (const [one, another, change] of damages) {
      const [path, other] = [one, another].map((index) => entries[index % entries.length]);
      writeFileSync(path, change(readFileSync(path, "utf8"), readFileSync(other, "utf8")));
    }
    expect(bytesWith(diskCache)).toBe(expected);
  };
  fc.assert(fc.property(fc.array(edit, { minLength: 1, maxLength: 2 }), damage, holds), { seed: 22, numRuns: 30 });
  // The edits do change what is reported.
  expect(seen.size).toBeGreaterThan(12);
});

/** A store whose answers are well-formed and wrong: each list of the real answer is empty. */
const forged = (_, compute) =>
  JSON.parse(JSON.stringify({ value: compute() }), (_, value) => (Array.isArray(value) ? [] : value)).value;

test("a forged cache changes warnings, and no error", () => {
  const root = folder(PROJECT);
  expect(reportOf(root, forged).warnings).not.toEqual(reportOf(root, contentStore()).warnings);

  const lab = tabletop();
  const [node, helper] = ["nodes/budget_guard.py", "nodes/gains.py"];
  write(lab, { [node]: `import gains\n${readFileSync(join(lab, node), "utf8")}`, [helper]: "P = 1\n" });
  const lockWith = (stored) => {
    const { report } = lockRegistryOf(new Workspace(nodeHost(lab, stored), {}));
    return readFileSync(join(lab, report.written[0]), "utf8");
  };
  expect(lockWith(forged)).toContain("gains.py");
  expect(lockWith(forged)).toBe(lockWith(contentStore()));
  write(lab, { [helper]: "P = 2\n" });
  const errorsWith = (stored) =>
    readdirSync(join(lab, "graphs"))
      .filter((name) => name.endsWith(".yaml"))
      .flatMap((name) => reportOf(lab, stored, join("graphs", name)).errors);
  expect(errorsWith(forged).map(({ code }) => code)).toContain("SOURCE_CHANGED");
  expect(errorsWith(forged)).toEqual(errorsWith(contentStore()));
});

test("only a check uses the cache on disk, and not with --no-cache", async () => {
  const [cwd, cache] = [folder(PROJECT), folder()];
  const fills = async (...args) => {
    const { stdout } = await runCli([...args, "flow.yml"], { cwd, env: { GRAPHVET_CACHE_DIR: cache } });
    expect(stdout).toContain("eye");
    return entriesIn(cache).length > 0;
  };
  expect([await fills("describe", "--json"), await fills("validate", "--no-cache"), await fills("validate")]).toEqual([
    false,
    false,
    true,
  ]);
});
