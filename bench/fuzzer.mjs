// Mutates the text and the structure of our own inputs, and checks what every report must be.
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Validator } from "@cfworker/json-schema";
import { applyPatch, parsePatch } from "diff";
import { dump, load } from "js-yaml";
import { createValidator, listRules, UsageError } from "../dist/index.mjs";
import { misspell, seeded } from "./random.mjs";

const home = join(import.meta.dirname, "..");
const reportSchema = new Validator(
  JSON.parse(readFileSync(join(home, "schemas/report.schema.json"), "utf8")),
  "2020-12",
);

const TOKENS = [
  ..."\t\n\r #:-[]{},\"'|>&*!%$/\\\0é😀\uFEFF",
  "&a ",
  "*a",
  "<<: ",
  "---\n",
  ": ",
  "null",
  "- ",
  "\r\n",
  "\uD800",
];
const VALUES = [
  ...[
    null,
    true,
    0,
    -1,
    1.5,
    1e30,
    "",
    " ",
    "007",
    "$X",
    "${X",
    "a/b/c",
    "/",
    "../..",
    "__proto__",
    "constructor",
    "\u001b[31m",
    "a\nb",
  ],
  ...[
    "dora/logs",
    "dora/timer/hz/0",
    "_mod/image",
    "part.yml",
    "shell",
    "L2",
    "T4",
    "x.json",
    [],
    {},
    [[]],
    [null],
    { source: null },
    { id: {} },
  ],
];
const KEYS =
  "id path operator operators custom envs ros2 topics module params hub git deploy env inputs outputs source input_types __proto__ << label depends_on".split(
    " ",
  );

const MODULE = `module: {name: part, inputs: [image], inputs_optional: [extra], outputs: [small]}
nodes:
  - id: shrink
    operator: {python: nodes/camera.py, inputs: {image: _mod/image, extra: _mod/extra}, outputs: [small]}
  - {id: show, path: nodes/recorder.py, args: "\${_param.size}", inputs: {small: shrink/small}}
`;
const EVERY_KIND = `env: &shared {LEVEL: 3}
nodes:
  - {id: camera, custom: {source: nodes/camera.py, envs: *shared, outputs: [image]}}
  - {id: part, module: part.yml, params: {size: 4}, inputs: {image: camera/image}}
  - {id: ros, ros2: {topics: [{topic: /scan, message_type: a/B, output: scan}]}, outputs: [scan]}
  - id: pair
    operators:
      - {id: a, shared-library: a, inputs: {small: {source: part/small, queue_size: 1}}, outputs: [out]}
      - {id: b, shared-library: b, inputs: {in: pair/a/out}, input_types: {in: std/core/v1/Bytes}}
`;
const CONFIG =
  'dora = 0\n[dataflow]\nguard = "budget-guard"\n[dataflow.rungs.L3]\nforbids = ["poses"]\n[campaign.providers]\nlocal = 2\n';

function mutateText(text, random) {
  const lines = text.split("\n");
  const [at, line] = [random.below(text.length), random.below(lines.length)];
  const words = text.match(/[\w-]{3,}/g) ?? ["word"];
  return random.pick([
    () => text.slice(0, at) + random.pick(TOKENS) + text.slice(at + random.below(3)),
    () => text.slice(0, at) + text.slice(at).replace(/[\w-]{3,}/, (word) => misspell(word, random)),
    () => text.slice(0, at) + text.slice(at).replace(/[\w-]{3,}/, random.pick(words)),
    () => lines.toSpliced(line, 1).join("\n"),
    () => lines.toSpliced(line, 0, random.pick(lines)).join("\n"),
    () => (random.below(4) ? text.replaceAll("\n", "\r\n") : text.slice(0, at)),
  ])();
}

function mutateStructure(text, isJson, random) {
  let data;
  try {
    data = load(text);
  } catch {
    return text;
  }
  const collections = new Set([data].filter((value) => value && typeof value === "object"));
  for (const each of collections)
    for (const value of Object.values(each)) if (value && typeof value === "object") collections.add(value);
  const owner = random.pick([...collections]);
  if (!owner) return text;
  const key = Array.isArray(owner) || random.below(3) ? (random.pick(Object.keys(owner)) ?? 0) : random.pick(KEYS);
  const value = structuredClone(random.below(3) ? random.pick(VALUES) : random.pick([...collections]));
  Object.defineProperty(owner, key, { value, enumerable: true, writable: true, configurable: true });
  return isJson || !random.below(8)
    ? JSON.stringify(data, null, random.below(3))
    : dump(data, { flowLevel: random.below(6) - 1 });
}

function* flawsIn(report, textOf) {
  const { valid, errors } = reportSchema.validate(JSON.parse(JSON.stringify(report)));
  if (!valid) yield `the report breaks its schema: ${errors.at(-1).error}`;
  if (report.ok !== ((report.result ?? report).errors.length === 0)) yield "`ok` disagrees with the errors";
  for (const { location, related = [], fix } of report.result?.decisions ?? [...report.errors, ...report.warnings]) {
    for (const place of [location ?? [], related.map((each) => each.location), fix?.edits ?? []].flat()) {
      const lines = textOf(place.file)
        .replace(/^\uFEFF/, "")
        .split(/\r\n?|\n/);
      const isInside = (line, column) => line <= lines.length && column <= lines[line - 1].length + 1;
      const isOrdered =
        place.line < place.end_line || (place.line === place.end_line && place.column <= place.end_column);
      if (!isOrdered || !isInside(place.line, place.column) || !isInside(place.end_line, place.end_column)) {
        yield `a place lies outside its file: ${JSON.stringify(place)}`;
      }
    }
  }
}

/** Gives the inputs that went wrong. */
export function fuzz({ runs, seed }) {
  const root = mkdtempSync(join(tmpdir(), "graphvet-fuzz-"));
  cpSync(join(home, "examples", "tabletop"), root, { recursive: true });
  for (const [name, text] of [
    ["part.yml", MODULE],
    ["every_kind.yaml", EVERY_KIND],
    ["graphvet.toml", ""],
  ])
    writeFileSync(join(root, name), text);
  const read = (name) => readFileSync(resolve(root, name), "utf8");
  const inFolder = (folder) =>
    readdirSync(join(root, folder))
      .filter((name) => name.includes("."))
      .map((name) => `${folder}/${name}`);
  const usedBy = (graph) => (name) => ({ name, graph, text: read(name) });
  const groups = [
    inFolder("graphs").map((name) => usedBy(name)(name)),
    ["every_kind.yaml", "part.yml"].map(usedBy("every_kind.yaml")),
    ...["dataflow", "campaign"].map((kind) => {
      const name = kind === "campaign" ? "example.json" : "graphs/example.yaml";
      return listRules()
        .filter(({ dialect }) => dialect === kind)
        .map(({ bad }) => ({ name, graph: name, text: bad }));
    }),
    [...inFolder("registry/manifests"), "registry/schema/schemas.toml", "graphs/turn_plans/expert_t0.json"].map(
      usedBy("graphs/expert_t0.yaml"),
    ),
  ];
  groups.at(-1).push({ name: "graphvet.toml", graph: "graphs/expert_t0.yaml", text: CONFIG });
  const modes = [{}, {}, { noRegistry: true }, { dora: 0, embodiment: "mobile", strict: true }];
  const validators = modes.map((options) => createValidator({ cwd: root, ...options }));
  const random = seeded(seed);
  const failures = [];
  for (let run = 0; run < runs; run++) {
    const { name, graph, text: clean } = random.pick(random.pick(groups));
    let text = clean;
    for (let steps = 1 + random.below(3); steps > 0; steps--) {
      text =
        random.below(2) && !name.endsWith(".toml")
          ? mutateStructure(text, name.endsWith(".json"), random)
          : mutateText(text, random);
    }
    writeFileSync(join(root, name), text);
    const validator = random.pick(validators);
    try {
      const report = validator.validateFile(graph);
      const flaws = [...flawsIn(report, read)];
      for (const patch of parsePatch(validator.patch(graph)).filter(({ hunks }) => hunks.length > 0)) {
        const repaired = applyPatch(read(patch.oldFileName.slice(2)), patch, { autoConvertLineEndings: false });
        if (repaired === false) flaws.push("the patch does not apply");
        else if (
          report.ok &&
          patch.oldFileName === `a/${graph}` &&
          !validator.validateText(repaired, graph).ok &&
          !/TURN_PLAN/.test(text)
        ) {
          flaws.push("the patch breaks a valid graph");
        }
      }
      for (const flaw of flaws) failures.push({ run, name, flaw, text });
    } catch (error) {
      if (!(error instanceof UsageError && name === "graphvet.toml"))
        failures.push({ run, name, flaw: error.stack, text });
    }
    writeFileSync(join(root, name), name === "graphvet.toml" ? "" : clean);
  }
  rmSync(root, { recursive: true });
  return failures;
}
