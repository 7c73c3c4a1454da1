// Contracts beside a program, in a package, and in a hub index.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runCli } from "../support/cli.mjs";
import { graph, PYTHON, project, pythonPackage } from "../support/layouts.mjs";
import { folder } from "../support/project.mjs";

const contract = (entrypoint, ports) =>
  `apiVersion: 1\nname: heart\nnamespace: clinic\nruntime: python\nentrypoint: ${entrypoint}\n${ports}\n`;
const FEED = "path: dynamic\noutputs: [data]";
const PORTS = "inputs: {pulse: {}, rest: {required: false}}\noutputs: {rhythm: {}}\nenv: {RATE: {type: int}}";

describe("a package's contract", () => {
  const tried = (fields, { code = PYTHON, ports = PORTS, top = "", reader = [] } = {}) =>
    project(top + graph(FEED, `build: pip install -e pkg\npath: heart\n${fields}`, ...reader), {
      ...pythonPackage("pkg", "heart"),
      "pkg/app.py": code,
      "pkg/dora-node.yml": contract("heart", ports),
    });
  const NATIVE = "from heart_native import main\n";

  test("never blames what the code accepts or sends", () => {
    expect(tried("inputs: {tick: n0/data}\noutputs: [beat]").codes()).toBe("");
  });

  test("is taken at its word where the code tells nothing, and stays a warning", () => {
    const { errors, warnings } = tried("inputs: {pulse: n0/data, other: n0/data}", {
      code: NATIVE,
      top: "strict_types: true\n",
    }).report();
    expect(errors).toEqual([]);
    expect(warnings).toMatchObject([{ code: "NODE_CONTRACT", related: [{ location: { file: "pkg/dora-node.yml" } }] }]);
  });

  test("corrects a misspelt output together with its readers", () => {
    const wrong = tried("inputs: {pulse: n0/data}\noutputs: [rythm]", {
      code: NATIVE,
      reader: ["path: dynamic\ninputs: {x: n1/rythm}"],
    });
    expect(wrong.patched()).toMatch(/\[rhythm\].*n1\/rhythm/s);
    expect(wrong.codes()).toBe("");
  });

  test("reports a required input when the node has none", () => {
    const found = tried("inputs: {}")
      .findings()
      .find(({ code }) => code === "NODE_CONTRACT");
    expect(found.detail).toContain("`pulse`");
  });

  test("reports a name once where the code shows it too", () => {
    const findings = tried("inputs: {sound: n0/data}").findings();
    expect(findings.filter(({ detail }) => detail.includes("`sound`")).map(({ code }) => code)).toEqual([
      "INPUT_UNHANDLED",
    ]);
    expect(findings.find(({ code }) => code === "NODE_CONTRACT").detail).toContain("requires");
  });

  test.each([
    ["60", ""],
    ["'${NOBODY_SETS_THIS:-60}'", ""],
    ["60bpm", "NODE_CONTRACT"],
    ["0.5", "NODE_CONTRACT"],
  ])("takes %s for an int: %j", (value, code) => expect(tried(`env: {RATE: ${value}}`).codes()).toBe(code));

  test.each([
    "outputs: {beat: {required: true}}",
    "env: {LD_X: {}}",
    "platforms: [linux]",
    "inputs: {tick: {type: no/such/v1/Type}}",
  ])("is invalid with `%s`", (ports) =>
    expect(tried("name: x", { ports }).findings()).toMatchObject([
      { code: "NODE_CONTRACT", location: { file: "pkg/dora-node.yml" } },
    ]),
  );
});

describe("a contract beside the program", () => {
  const files = { "heart/main.py": PYTHON, "heart/dora-node.yml": contract("main.py", "inputs: {tick: {}}") };

  test("holds even where the code differs, as it does for dora, and is an error under strict_types", () => {
    const text = `strict_types: true\n${graph("path: heart/main.py\noutputs: [beat]")}`;
    expect(project(text, files).report().errors).toMatchObject([{ code: "NODE_CONTRACT" }]);
  });

  test.each(["", "strict_types: true\n"])("and the code report a name once, under %j", (top) => {
    const text = top + graph(FEED, "path: heart/main.py\ninputs: {tick: n0/data, sound: n0/data}");
    const { ok, errors, warnings } = project(text, files).report();
    expect([ok, [...errors, ...warnings].length]).toEqual([top === "", 1]);
  });
});

describe("a hub node", () => {
  const entry = (ports, more = "") =>
    `manifest:\n${contract("heart", ports).replace(/^(?=.)/gm, "  ")}source: {git: "https://example.com/h.git", rev: ${"a".repeat(40)}}\n${more}`;
  const INDEX = {
    "clinic/heart/0.9.0.yml": entry("inputs: {tick: {}}", "surprise: 1"),
    "clinic/heart/1.0.0.yml": entry("inputs: {tick: {}}\noutputs: {old: {}}"),
    "clinic/heart/1.4.0.yml": entry("inputs: {tick: {}}\noutputs: {rhythm: {}}"),
    "clinic/heart/2.0.0.yml": entry("", "yanked: true"),
  };
  const under = (top) => Object.fromEntries(Object.entries(INDEX).map(([name, text]) => [join(top, name), text]));
  const tried = (fields, files) => project(graph(FEED, fields), { ...under("index"), ...files }, { hubIndex: "index" });

  test.each([
    ["hub: clinic/heart\noutputs: [rhythm]", undefined],
    ["hub: clinic/heart@=1.0.0\noutputs: [old]", undefined],
    ["hub: clinic/heart@1.0\noutputs: [old]", "`clinic/heart@1.4.0` has no output `old`"],
    ["hub: clinic/heart\ninputs: {tick: n0/data, more: n0/data}", "no input `more`"],
    ["hub: clinic/heart\ninputs: {wake: dora/timer/secs/1}", "requires the input `tick`"],
    ["hub: heart", "no package `dora-rs/heart`"],
    ["hub: clinic/heart@2", "yanked"],
    ["hub: clinic/heart@3", "no version"],
    ["hub: clinic/heart@0.9", "refuses the index entry"],
  ])("%j", (fields, detail) => {
    const expected = detail ? [{ code: "HUB_INVALID", detail: expect.stringContaining(detail) }] : [];
    expect(tried(fields).report()).toMatchObject({ errors: expected, warnings: [] });
  });

  test("a misspelt package is corrected", () => {
    expect(tried("hub: clinic/haert@^1").patched()).toMatch(/hub: '?clinic\/heart@\^1/);
  });

  test("the lockfile's version holds", () => {
    const lock = "version: 3\ngit_sources: {n1: {hub: {name: clinic/heart, version: 1.0.0}}}\n";
    expect(tried("hub: clinic/heart\noutputs: [old]", { "flow.dora-lock.yaml": lock }).codes()).toBe("");
  });

  describe("with no index named", () => {
    const report = async (files) => {
      const home = folder(files);
      const env = { HOME: home, XDG_CACHE_HOME: "", XDG_CONFIG_HOME: "", DORA_HUB_CONFIG: join(home, "hub.toml") };
      return (
        await runCli(["validate", "flow.yml", "--json"], { cwd: project(graph("hub: clinic/heart@3")).root, env })
      ).json();
    };
    const cache = process.platform === "darwin" ? "Library/Caches" : ".cache";

    test("is unchecked when dora has none either", async () => {
      expect(await report({})).toMatchObject({
        ok: true,
        unchecked: expect.arrayContaining([expect.objectContaining({ what: "contract" })]),
      });
    });

    test.each([
      ["cache", under(`${cache}/dora/index/official/node-index`)],
      ["config", { ...under("mine"), "hub.toml": '[[index]]\nalias = "c"\npath = "mine"\nnamespaces = ["clinic"]\n' }],
    ])("is checked against dora's %s", async (_, files) =>
      expect((await report(files)).errors[0].detail).toContain("no version"),
    );
  });
});
