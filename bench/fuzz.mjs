// The long fuzzing run: node bench/fuzz.mjs [RUNS] [SEED]
import { fuzz } from "./fuzzer.mjs";

const [runs = 100_000, seed = 1] = process.argv.slice(2).map(Number);
const failures = fuzz({ runs, seed });
const longestFirst = failures.toSorted((a, b) => b.text.length - a.text.length);
const kinds = new Map(longestFirst.map((failure) => [failure.flaw.slice(0, 20), failure]));
for (const { run, name, flaw, text } of kinds.values())
  console.log(`run ${run}, ${name}: ${flaw}\n${JSON.stringify(text)}\n`);
console.log(`${runs} runs with seed ${seed}: ${failures.length} failures`);
process.exitCode = failures.length > 0 ? 1 : 0;
