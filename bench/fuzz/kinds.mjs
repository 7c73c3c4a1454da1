// The kinds of input. A sample is one file to change, in a project, with the graph that reads it.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { internals } from "../../tests/support/internals.mjs";
import { validation } from "./checks.mjs";

function filesOf(example) {
  const root = join(import.meta.dirname, "..", "..", "examples", example);
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(paths.sort().map((path) => [relative(root, path), readFileSync(path, "utf8")]));
}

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

const tabletop = filesOf("tabletop");
const modular = { "part.yml": MODULE, "flow.yml": EVERY_KIND, "nodes/camera.py": "", "nodes/recorder.py": "" };
const campaigns = filesOf("campaigns");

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

/** `weight` is a kind's share of the runs: small inputs are quick, so they get more. */
export const KINDS = {
  "lab graph": { weight: 1, check: validation, modes: MODES, samples: samples(tabletop, /^graphs\/[^/]+$/) },
  dataflow: {
    weight: 6,
    check: validation,
    modes: MODES,
    samples: ruleExamples("dataflow", tabletop, "graphs/example.yaml"),
  },
  module: { weight: 6, check: validation, modes: MODES, samples: samples(modular, /yml$/, "flow.yml") },
  campaign: {
    weight: 10,
    check: validation,
    modes: [{}, { provider: "claude", strict: true }],
    samples: [...samples(campaigns, /json$/), ...ruleExamples("campaign", campaigns, "example.json")],
  },
  registry: { weight: 1, check: validation, samples: samples(tabletop, /^registry|plans\/expert_t0/, EXPERT) },
  config: {
    weight: 3,
    check: validation,
    samples: samples({ ...modular, "graphvet.toml": CONFIG }, /toml$/, "flow.yml"),
  },
};
