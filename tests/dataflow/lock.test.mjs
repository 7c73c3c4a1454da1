import { existsSync, mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createValidator, describeFile, validateFile } from "../../dist/index.mjs";
import { runCli } from "../support/cli.mjs";
import { errorsOf, folder, textOf, write } from "../support/project.mjs";
import { breaches, reportSchema, schema } from "../support/schemas.mjs";

const LOCK = "registry/graphvet.lock";
const manifest = (id, source = `nodes/${id}.py`) =>
  `{id: "${id}", kind: node, provides: [x], inputs: {}, outputs: {}, safety_class: decision, eval: null, origin: local, source: "${source}"}\n`;

const PROJECT = {
  "registry/schema/schemas.toml": "",
  "registry/manifests/eye.yaml": manifest("eye"),
  "registry/manifests/ear.yaml": manifest("ear"),
  "nodes/eye.py": "import json\nimport lens\n",
  "nodes/lens.py": "ZOOM = 1\n",
  "nodes/ear.py": "GAIN = 1\n",
  "eye.yaml": "nodes: [{id: eye}, {id: eye-a2}]",
};

async function locked(files) {
  const cwd = folder({ ...PROJECT, ...files });
  expect(await runCli(["registry", "lock"], { cwd })).toMatchObject({ status: 0, stderr: "" });
  return cwd;
}

const complaints = (cwd) =>
  validateFile("eye.yaml", { cwd })
    .errors.filter(({ code }) => code === "SOURCE_CHANGED")
    .map(({ node, detail }) => `${node}: ${detail}`);

test("a lock passes what it records, and an edit fails only the graphs that use the file", async () => {
  const cwd = await locked();
  const validator = createValidator({ cwd });
  write(cwd, { "nodes/ear.py": "GAIN = 2\n", "registry/manifests/nose.yaml": manifest("nose") });
  expect(validator.validateFile("eye.yaml").errors).toEqual([]);
  write(cwd, { "nodes/eye.py": "import lens\n" });
  expect(validator.validateFile("eye.yaml").errors).toMatchObject([
    { code: "SOURCE_CHANGED", node: "eye", hint: expect.stringContaining("reviewed") },
  ]);
  expect((await runCli(["registry", "lock", "--json"], { cwd })).json()).toMatchObject({
    ok: true,
    written: [LOCK],
    changed: ["nodes/ear.py", "nodes/eye.py", "registry/manifests/nose.yaml"],
  });
  expect(validator.validateFile("eye.yaml").errors).toEqual([]);
  expect(describeFile("eye.yaml", { cwd }).files).toHaveProperty([LOCK]);
});

test.each([
  [
    "a manifest",
    { "registry/manifests/eye.yaml": `${manifest("eye")}#` },
    /^eye: .*eye.yaml`, a file of `eye` and `eye-a2`, has changed/,
  ],
  ["the vocabulary", { "registry/schema/schemas.toml": "#" }, /^\(registry\): .*schemas.toml` has changed/],
  ["a new config", { "graphvet.toml": "" }, /^\(registry\): `graphvet.toml` is new/],
  ["a new manifest schema", { "registry/schema/capability.schema.json": "{}" }, /capability.schema.json` is new/],
  ["a new manifest for a copy", { "registry/manifests/eye-a2.yaml": manifest("eye-a2") }, /^eye-a2: .*no record/],
])("%s fails the graph", async (_, files, complaint) => {
  const cwd = await locked();
  write(cwd, files);
  expect(complaints(cwd)).toEqual([expect.stringMatching(complaint)]);
});

test.each(["nodes/eye.py", "graphvet.toml", "registry/manifests/eye-a2.yaml"])(
  "deleting %s fails the graph",
  async (name) => {
    const cwd = await locked({
      "graphvet.toml": "",
      "registry/manifests/eye-a2.yaml": manifest("eye-a2", "nodes/ear.py"),
    });
    rmSync(join(cwd, name));
    expect(complaints(cwd)).toEqual([expect.stringMatching(new RegExp(`${name}.* gone`))]);
  },
);

test("a link that is pointed at another vetted file fails the graph", async () => {
  const cwd = await locked();
  rmSync(join(cwd, "nodes/eye.py"));
  symlinkSync("ear.py", join(cwd, "nodes/eye.py"));
  expect(complaints(cwd).join("\n")).toMatch(/ear.py`.* is new/);
});

test("a source that appears after the lock is not vetted", async () => {
  const cwd = await locked({ "registry/manifests/eye.yaml": manifest("eye", "later.py") });
  write(cwd, { "later.py": "" });
  expect(complaints(cwd)).toEqual([expect.stringMatching(/later.py.* is new/)]);
});

test("a checkout in another place, with other line endings, still passes", async () => {
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  const cwd = join(folder(), "moved");
  const source = await locked({ "nodes/eye.py": crlf(PROJECT["nodes/eye.py"]) });
  renameSync(source, cwd);
  mkdirSync(source);
  const name = "registry/manifests/eye.yaml";
  write(cwd, { ...PROJECT, [name]: crlf(PROJECT[name]), [LOCK]: `\uFEFF${crlf(textOf(cwd, LOCK))}` });
  expect(validateFile("eye.yaml", { cwd }).errors).toEqual([]);
});

test("line endings count in a shell script, where they change what runs", async () => {
  const cwd = await locked({ "registry/manifests/eye.yaml": manifest("eye", "eye.sh"), "eye.sh": "echo \\\nhalt\n" });
  write(cwd, { "eye.sh": "echo \\\r\nhalt\r\n" });
  expect(complaints(cwd)).toHaveLength(1);
});

test.each([
  ["", /broken/],
  ["[]", /broken/],
  ["<<<<<<< ours\n{}", /merge conflict/],
  ['{"version": "1", "files": {}, "nodes": {}}', /broken/],
  ['{"version": 1, "files": {}}', /broken/],
  ['{"version": 1, "files": {"a": "1"}, "nodes": {}}', /broken/],
  ['{"version": 1, "files": {}, "nodes": {"eye": ["nodes/eye.py"]}}', /broken/],
  ['{"version": 1, "files": {}, "nodes": {"eye": []}}', /is new/],
  ['{"version": 1, "files": {}, "nodes": {}}', /no record/],
  ['{"version": 2}', /later version 2/],
])("the lock %j fails closed", (text, complaint) => {
  expect(complaints(folder({ ...PROJECT, [LOCK]: text }))[0]).toMatch(complaint);
});

test("a lock that is a folder or a dead link fails closed", () => {
  const cwd = folder(PROJECT);
  symlinkSync("absent", join(cwd, LOCK));
  expect(complaints(cwd)).toEqual([expect.stringMatching(/broken/)]);
  expect(complaints(folder({ ...PROJECT, [`${LOCK}/x`]: "" }))).toEqual([expect.stringMatching(/broken/)]);
});

test("the command replaces a broken lock, but not a later one, and locks no broken registry", async () => {
  expect(complaints(await locked({ [LOCK]: "{" }))).toEqual([]);
  const later = folder({ ...PROJECT, [LOCK]: '{"version": 2}' });
  expect(await runCli(["registry", "lock"], { cwd: later })).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/Upgrade/),
  });
  expect(textOf(later, LOCK)).toBe('{"version": 2}');
  const cwd = folder({ ...PROJECT, "registry/manifests/ear.yaml": "id: [" });
  expect(errorsOf((await runCli(["registry", "lock", "--json"], { cwd })).json())).toEqual(["GRAPH_INVALID"]);
  expect(existsSync(join(cwd, LOCK))).toBe(false);
});

test("a config that is named at the lock is recorded too", async () => {
  const cwd = folder({ ...PROJECT, "ci.toml": "" });
  await runCli(["registry", "lock", "--config", "ci.toml"], { cwd });
  write(cwd, { "ci.toml": "dora = 0" });
  expect(complaints(cwd)).toEqual([expect.stringMatching(/ci.toml` has changed/)]);
});

test("an imported module counts, at any depth and wherever the import stands", async () => {
  const cwd = await locked({
    "nodes/lens.py": "def focus():\n    from optics import glass\n",
    "nodes/optics/__init__.py": "",
    "nodes/optics/glass.py": "",
    "nodes/optics/unused.py": "",
  });
  write(cwd, { "nodes/optics/unused.py": "#", "nodes/unrelated.py": "" });
  expect(complaints(cwd)).toEqual([]);
  write(cwd, { "nodes/optics/__init__.py": "#" });
  rmSync(join(cwd, "nodes/optics/glass.py"));
  expect(complaints(cwd)).toEqual([expect.stringMatching(/__init__.*changed/), expect.stringMatching(/glass.*gone/)]);
});

test.each(["nodes/json.py", "nodes/lens/__init__.py", "nodes/dora.py"])(
  "a new %s takes an import's place",
  async (name) => {
    const cwd = await locked();
    write(cwd, { [name]: "" });
    expect(complaints(cwd)).toEqual([expect.stringMatching(new RegExp(`${name}.* is new`))]);
  },
);

test("the command says which nodes may run code that it does not record", async () => {
  const cwd = folder({
    ...PROJECT,
    "nodes/ear.py": "import importlib\nimportlib.import_module(input())\n",
    "registry/manifests/tool.yaml": manifest("tool", "tool.sh"),
    "tool.sh": "",
  });
  const report = (await runCli(["registry", "lock", "--json"], { cwd })).json();
  expect(report.incomplete.map(({ node }) => node)).toEqual(["ear", "tool"]);
  expect(breaches(reportSchema("lockReport"), report)).toEqual([]);
});

// Later releases must read this text. Never change it: add a test for the next version.
const VERSION_1 = `{
  "files": {
    "nodes/eye.py": "4b9fbae722264853eb16d5bdca44ca7e6e82ed4bc0c97d3eb4e6184393381a13",
    "nodes/lens.py": "0d0c3fe9a6e7bd96415d13158b7d7b0b42db750ca51746aa067904d8d26e7c16",
    "registry/manifests/eye.yaml": "81144450776e3181a32123a6564802f6c5c95514f3cb138b6577eac364c1326c",
    "registry/schema/schemas.toml": "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"
  },
  "nodes": {
    "eye": [
      "nodes/eye.py",
      "nodes/lens.py",
      "registry/manifests/eye.yaml"
    ]
  },
  "version": 1
}
`;

test("version 1 of the format is pinned", async () => {
  const { "registry/manifests/ear.yaml": _, ...files } = PROJECT;
  const cwd = folder({ ...files, [LOCK]: VERSION_1 });
  expect(validateFile("eye.yaml", { cwd }).errors).toEqual([]);
  rmSync(join(cwd, LOCK));
  await runCli(["registry", "lock"], { cwd });
  expect(textOf(cwd, LOCK)).toBe(VERSION_1);
  expect(breaches(schema("lock"), JSON.parse(VERSION_1))).toEqual([]);
});
