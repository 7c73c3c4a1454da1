// Makes one mistake in each of many copies of valid graphs, and counts how often one patch undoes it.
//   node bench/fixes.mjs [PROJECT] [--copies N] [--seed N] [--extra N] [--drafts] [--verbose]
// `--drafts` makes the mistakes of a model's first draft in place of slips.
// `--extra` adds that many further mistakes, of any kind, to each copy.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { load } from "js-yaml";
import { createValidator } from "../dist/index.mjs";
import { DRAFT_MISTAKES, inUsualLayout } from "./drafts.mjs";
import { CAMPAIGN_MISTAKES, DATAFLOW_MISTAKES } from "./mistakes.mjs";
import { seeded } from "./random.mjs";
import { campaignWiring, dataflowWiring } from "./wiring.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    copies: { type: "string", default: "780" },
    seed: { type: "string", default: "1" },
    extra: { type: "string", default: "0" },
    drafts: { type: "boolean" },
    verbose: { type: "boolean" },
  },
});
const examples = join(import.meta.dirname, "..", "examples");
const root = mkdtempSync(join(tmpdir(), "graphvet-fixes-"));
process.on("exit", () => rmSync(root, { recursive: true }));
cpSync(positionals[0] ?? join(examples, "tabletop"), root, { recursive: true });
// A mistake would only make a plan stale, and no patch rewrites plans.
rmSync(join(root, "graphs", "turn_plans"), { recursive: true, force: true });
if (!positionals[0]) cpSync(join(examples, "campaigns", "flaky_tests.json"), join(root, "graphs", "flaky_tests.json"));

const read = (path) => readFileSync(join(root, path), "utf8");
const inFolder = (folder, pattern) =>
  readdirSync(join(root, folder))
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => `${folder}/${name}`);
// The example pins no dora, and a 0.x spelling is ported only where the version is known.
const validator = createValidator({ cwd: root, root, dora: positionals[0] ? undefined : 1 });
const graphs = inFolder("graphs", /\.(yaml|json)$/).flatMap((path) =>
  validator.validateFile(path).ok ? [{ path, text: inUsualLayout(read(path)) }] : [],
);

/** Pip manifests that are not installed, each with the node that it could stand in for, port for port. */
const manifests = inFolder("registry/manifests", /\.yaml$/).map((path) => load(read(path)));
const face = ({ provides, inputs }) => JSON.stringify([provides, Object.keys(inputs)]);
const uninstalled = manifests
  .filter(({ source }) => source.startsWith("pip:"))
  .flatMap((pip) =>
    manifests
      .filter((other) => other !== pip && face(other) === face(pip))
      .map(({ id }) => ({ id: pip.id, path: pip.source, instead: id })),
  );

function patched({ path }, text) {
  writeFileSync(join(root, path), text);
  const patch = validator.patch(path);
  if (patch) execFileSync("git", ["apply"], { cwd: root, input: patch, stdio: "pipe" });
  return read(path);
}

const findingsIn = ({ path }, text) => {
  const report = validator.validateText(text, path);
  const { errors, warnings } = report.result ?? report;
  return errors.length + warnings.filter(({ code }) => code !== "TURN_PLAN_ABSENT").length;
};

const random = seeded(Number(values.seed));
const kinds = [
  ...Object.entries(values.drafts ? DRAFT_MISTAKES : DATAFLOW_MISTAKES).map(([name, make]) => ({
    name,
    make,
    extension: ".yaml",
    wiringOf: dataflowWiring,
  })),
  ...Object.entries(values.drafts ? {} : CAMPAIGN_MISTAKES).map(([name, make]) => ({
    name,
    make,
    extension: ".json",
    wiringOf: campaignWiring,
  })),
].map((kind) => ({ ...kind, restored: 0, unrepaired: 0, rewired: 0 }));

/** A change that leaves the graph as valid as it was, such as `done_3` for `done_33`, is no mistake to undo. */
function attempt(kind) {
  const candidates = graphs.filter(({ path }) => path.endsWith(kind.extension));
  for (let tries = 0; tries < 50 && candidates.length > 0; tries++) {
    const graph = random.pick(candidates);
    let broken = kind.make(graph.text, random, { uninstalled, manifests });
    if (broken === undefined || findingsIn(graph, broken) <= findingsIn(graph, graph.text)) continue;
    for (let extra = Number(values.extra); extra > 0; extra--) {
      broken =
        random
          .pick(kinds.filter(({ extension }) => extension === kind.extension))
          .make(broken, random, { uninstalled, manifests }) ?? broken;
    }
    const repaired = patched(graph, broken);
    const isValid = validator.validateFile(graph.path).ok;
    const outcome = !isValid
      ? "unrepaired"
      : kind.wiringOf(repaired) === kind.wiringOf(graph.text)
        ? "restored"
        : "rewired";
    if (values.verbose && outcome !== "restored") {
      const added = (text) => text.split("\n").filter((line) => !graph.text.includes(`${line}\n`));
      console.log(outcome, kind.name, graph.path, added(broken), added(repaired));
    }
    kind[outcome] += 1;
    return true;
  }
  return false;
}

let [possible, made] = [kinds, 0];
while (made < Number(values.copies) && possible.length > 0) {
  possible = possible.filter(attempt);
  made += possible.length;
}

const total = (outcome) => kinds.reduce((sum, kind) => sum + kind[outcome], 0);
console.table(
  Object.fromEntries(
    possible.map(({ name, restored, unrepaired, rewired }) => [name, { restored, unrepaired, rewired }]),
  ),
);
const share = total("restored") / made;
console.log(
  `${graphs.length} graphs, ${made} mistakes: ${total("restored")} restored (${(100 * share).toFixed(1)}%), ${total("rewired")} valid but wired differently`,
);
process.exitCode = share >= (values.drafts ? 0.9 : 0.99) && total("rewired") === 0 ? 0 : 1;
