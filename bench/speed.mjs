// Whole-process medians on valid graphs, as multiples of `node -e 0` at the same time.
//   node bench/speed.mjs [PROJECT] [--code LAB] [--scan FOLDER]
// PROJECT and LAB have registry/ and graphs/expert_t0.yaml: PROJECT with placeholder programs, LAB with real code.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { createValidator } from "../dist/index.mjs";
import { chain, writeChainProject } from "./chain.mjs";
import { emptyStart, measure, median, observe, SMALL_HEAP, timed } from "./measure.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { code: { type: "string" }, scan: { type: "string" } },
});
const examples = join(import.meta.dirname, "..", "examples");
const project = resolve(positionals[0] ?? join(examples, "tabletop"));
const scratch = mkdtempSync(join(tmpdir(), "graphvet-speed-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

const validating = (...args) => ["validate", "--json", ...args];
const CACHED = { isCached: true };
const PASSES = { status: 0, ...CACHED };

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

const one = measure(21, validating(graph), project, PASSES);
const withCode = values.code && measure(21, validating(graph), values.code, PASSES);
const withCodeFirst = values.code && measure(7, validating(graph), values.code, { status: 0 });
const scan = values.scan && measure(7, validating("."), values.scan, CACHED);
const scanFirst = values.scan && measure(5, validating("."), values.scan);
const campaign = measure(21, validating("flaky_tests.json"), join(examples, "campaigns"), PASSES);
const further = Array.from({ length: FURTHER }, (_, index) => valid[index % valid.length]);
const many = measure(7, validating(graph, ...further), project, PASSES);
const each = { ms: (many.ms - many.unit * (one.ms / one.unit)) / FURTHER, unit: many.unit };
const startsBefore = Array.from({ length: 5 }, emptyStart);
const again = {
  ms: median(Array.from({ length: 51 }, () => timed(() => validator.validateText(text, graph)))),
  unit: median([...startsBefore, ...Array.from({ length: 5 }, emptyStart)]),
};
const long = measure(7, validating("graphs/3000.yaml"), scratch, PASSES);
const longer = measure(3, validating("graphs/30000.yaml"), scratch, { ...PASSES, flags: [SMALL_HEAP] });
const misspelt = measure(3, validating("graphs/misspelt.yaml"), scratch, { status: 1 });
const { peak } = observe(validating("graphs/30000.yaml"), scratch);

const inStarts = (work, time, target) => (time ? [[work, time.ms, time.ms / time.unit, target, "× node -e 0"]] : []);
const rows = [
  ...inStarts(graph, one, 6.5),
  ...inStarts("with its code, cached", withCode, 9),
  ...inStarts("with its code, first run", withCodeFirst, 70),
  ...inStarts("a repository, cached", scan, 60),
  ...inStarts("a repository, first run", scanFirst, 150),
  ...inStarts("one campaign", campaign, 2.75),
  ...inStarts("chain of 3,000", long, 27),
  ["chain of 30,000", longer.ms, longer.ms / long.ms, 11, "× the 3,000"],
  ["its peak memory", longer.ms, peak, 1024, "MiB"],
  ...inStarts("each further graph", each, 0.2),
  ...inStarts("a revalidation", again, 0.2),
  ["3,000, every edge misspelt", misspelt.ms, misspelt.ms / 1000, 6, "s"],
];
console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}; node -e 0 takes ${one.unit.toFixed(1)} ms`,
);
for (const [work, ms, figure, target, measuredIn] of rows) {
  console.log(
    `${work.padEnd(28)}${ms.toFixed(1).padStart(8)} ms${figure.toFixed(2).padStart(9)} ${measuredIn.padEnd(12)} target ${target}${figure > target ? "  MISSED" : ""}`,
  );
}
process.exitCode = rows.some(([, , figure, target]) => figure > target) ? 1 : 0;
