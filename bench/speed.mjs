// Whole-process medians, as multiples of `node -e 0` in the same run.
//   node bench/speed.mjs [PROJECT]     PROJECT has registry/ and graphs/expert_t0.yaml
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createValidator } from "../dist/index.mjs";
import { chain, writeChainProject } from "./chain.mjs";

const home = join(import.meta.dirname, "..");
const project = resolve(process.argv[2] ?? join(home, "examples", "tabletop"));
const scratch = mkdtempSync(join(tmpdir(), "graphvet-speed-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
// With this set, each start of Node reads a bundle of certificates.
const { NODE_EXTRA_CA_CERTS: _, ...env } = process.env;

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

function node(args, cwd, status) {
  const run = spawnSync(process.execPath, args, { cwd, env, maxBuffer: 2 ** 30 });
  if (run.status !== status)
    throw new Error(`${args.join(" ")} ended with ${run.status}: ${run.stdout.subarray(0, 500)}${run.stderr}`);
  return run;
}

const bare = [];
const validating = (...args) => [join(home, "dist", "graphvet.js"), "validate", "--json", ...args];

/** The baseline is taken between the runs, so that both meet the same load on the machine. */
function measure(runs, args, cwd, status = 0) {
  return median(
    Array.from({ length: runs }, () => {
      bare.push(timed(() => node(["-e", "0"], cwd, 0)));
      return timed(() => node(args, cwd, status));
    }),
  );
}

writeChainProject(scratch);
const write = (name, text) => writeFileSync(join(scratch, "graphs", name), text);
write("3000.yaml", chain(3000));
write("30000.yaml", chain(30_000));
write("misspelt.yaml", chain(3000).replace(/(?<=: [\w-]+\/\w)\w/g, ""));

const graph = "graphs/expert_t0.yaml";
const FURTHER = 100;
const real = readdirSync(join(project, "graphs"))
  .filter((name) => name.endsWith(".yaml"))
  .map((name) => `graphs/${name}`);
const validator = createValidator({ cwd: project });
const valid = real.filter((path) => validator.validateFile(path).ok);
const text = readFileSync(join(project, graph), "utf8");

const one = measure(21, validating(graph), project);
const campaign = measure(21, validating("flaky_tests.json"), join(home, "examples", "campaigns"));
const many = measure(
  7,
  validating(graph, ...Array.from({ length: FURTHER }, (_, index) => valid[index % valid.length])),
  project,
);
const again = median(Array.from({ length: 51 }, () => timed(() => validator.validateText(text, graph))));
const long = measure(7, validating("graphs/3000.yaml"), scratch);
const longer = measure(3, ["--max-old-space-size=1024", ...validating("graphs/30000.yaml")], scratch);
const misspelt = measure(3, validating("graphs/misspelt.yaml"), scratch, 1);

writeFileSync(join(scratch, "peak.cjs"), "process.on('exit', () => console.error(process.resourceUsage().maxRSS));");
const peak = Number(node(["-r", "./peak.cjs", ...validating("graphs/30000.yaml")], scratch, 0).stderr) / 1024;

const unit = median(bare);
const rows = [
  [graph, one, one / unit, 4.5, "× node -e 0"],
  ["one campaign", campaign, campaign / unit, 2, "× node -e 0"],
  ["chain of 3,000", long, long / unit, 20, "× node -e 0"],
  ["chain of 30,000", longer, longer / long, 11, "× the 3,000"],
  ["its peak memory", longer, peak, 1024, "MiB"],
  ["each further graph", (many - one) / FURTHER, (many - one) / FURTHER / unit, 0.2, "× node -e 0"],
  ["a revalidation", again, again / unit, 0.2, "× node -e 0"],
  ["3,000, every edge misspelt", misspelt, misspelt / 1000, 6, "s"],
];
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}; node -e 0 takes ${unit.toFixed(1)} ms`);
for (const [work, ms, figure, target, measuredIn] of rows) {
  console.log(
    `${work.padEnd(28)}${ms.toFixed(1).padStart(8)} ms${figure.toFixed(2).padStart(9)} ${measuredIn.padEnd(12)} target ${target}${figure > target ? "  MISSED" : ""}`,
  );
}
process.exitCode = rows.some(([, , figure, target]) => figure > target) ? 1 : 0;
