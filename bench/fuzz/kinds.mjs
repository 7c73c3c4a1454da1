// The kinds of input. A sample is one file to change, in a project, with the graph that reads it.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { internals } from "../../tests/support/internals.mjs";
import { description, neverAnError, neverAPass, neverASecret, registryInit, validation } from "./checks.mjs";
import { ANSWERS, CACHE_ENTRY, cacheReader, preflight } from "./machine.mjs";
import { DOTENV, PINNED } from "./pins.mjs";
import { buildReader, codeReader, commentReader, contractReader } from "./readers.mjs";

function filesOf(folder) {
  const root = join(import.meta.dirname, "..", "..", folder);
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.sort().map((path) => [relative(root, path), readFileSync(path, "utf8")]));
}

const tabletop = filesOf("examples/tabletop");
const campaigns = filesOf("examples/campaigns");
/** Each of its graphs has warnings, so that its code is really parsed. */
const workshop = filesOf("bench/fuzz/workshop");
/** The source of `edited-sensor` differs from its lock. */
const locked = { ...filesOf("tests/fixtures/projects/locked"), "flow.yml": "nodes: [{id: edited-sensor}]" };

/** Each file whose name matches. Without `graph`, the file itself is the graph. */
const samples = (project, pattern, graph) =>
  Object.keys(project)
    .filter((name) => pattern.test(name))
    .map((name) => ({ project, name, text: project[name], graph: graph ?? name }));

const ruleExamples = (dialect, project, name) =>
  internals
    .listRules()
    .filter((rule) => rule.dialect === dialect)
    .map(({ bad }) => ({ project, name, text: bad, graph: name }));

const MODES = [{}, {}, { noRegistry: true }, { dora: 0, embodiment: "mobile", strict: true }];
const EXPERT = "graphs/expert_t0.yaml";

const campaignSamples = [...samples(campaigns, /json$/), ...ruleExamples("campaign", campaigns, "example.json")];
const moduleSamples = samples(workshop, /^(modules|part)\.yml/, "modules.yml");
const codeGraphs = samples(workshop, /^(python|rust|c|contracts|managed)\.yml/);

/** `weight` is a kind's share of the runs: quick inputs get more. */
export const KINDS = {
  "lab graph": { weight: 1, check: validation, modes: MODES, samples: samples(tabletop, /^graphs\/[^/]+$/) },
  dataflow: {
    weight: 4,
    check: validation,
    modes: MODES,
    samples: ruleExamples("dataflow", tabletop, "graphs/a.yaml"),
  },
  module: { weight: 4, check: validation, modes: MODES, samples: moduleSamples },
  campaign: {
    weight: 10,
    check: validation,
    modes: [{}, { provider: "claude", strict: true }],
    samples: campaignSamples,
  },
  registry: { weight: 1, check: validation, samples: samples(tabletop, /^registry|plans\/expert_t0/, EXPERT) },
  config: { weight: 6, check: validation, samples: samples(workshop, /^graphvet/, "comments.yml") },
  comment: { weight: 6, check: validation, samples: samples(workshop, /^comments/) },
  "build line": { weight: 4, check: validation, samples: codeGraphs },
  source: {
    weight: 16,
    check: neverAnError,
    samples: [
      ...samples(workshop, /^(saw\/src|lamp\/lamp)/, "python.yml"),
      ...samples(workshop, /\.rs$/, "rust.yml"),
      ...samples(workshop, /\.(c|cpp|h)$/, "c.yml"),
    ],
  },
  "build file": {
    weight: 10,
    check: neverAnError,
    samples: [
      ...samples(workshop, /pyproject|setup\.py|requirements/, "python.yml"),
      ...samples(workshop, /pyproject|pixi/, "managed.yml"),
      ...samples(workshop, /Cargo|^\.cargo/, "rust.yml"),
      ...samples(workshop, /CMake/, "c.yml"),
    ],
  },
  pin: { weight: 12, check: neverAnError, samples: PINNED },
  dotenv: { weight: 4, check: neverASecret, modes: [{ dotenv: ".env" }], samples: [DOTENV] },
  "program's answer": { weight: 10, check: preflight, samples: ANSWERS },
  "cache reader": { weight: 2, check: cacheReader, samples: [CACHE_ENTRY] },
  contract: { weight: 6, check: validation, samples: samples(workshop, /dora-node|^types/, "contracts.yml") },
  "hub index": { weight: 6, check: validation, samples: samples(workshop, /^hub|dora-lock/, "contracts.yml") },
  lock: { weight: 6, check: neverAPass, samples: samples(locked, /\.lock$/, "flow.yml") },
  describe: {
    weight: 4,
    check: description,
    samples: [...campaignSamples.slice(0, 4), ...moduleSamples, ...codeGraphs],
  },
  "code reader": { weight: 10, check: codeReader, samples: samples(workshop, /\.(py|rs|c|cpp)$/) },
  "build reader": {
    weight: 20,
    check: buildReader,
    samples: samples(workshop, /Cargo|CMake|pyproject|setup|build\.sh/),
  },
  "contract reader": { weight: 10, check: contractReader, samples: samples(workshop, /dora-node/) },
  "comment reader": { weight: 10, check: commentReader, samples: samples(workshop, /^comments/) },
  "registry init": { weight: 2, check: registryInit, samples: [...codeGraphs, ...samples(workshop, /^comments/)] },
};
