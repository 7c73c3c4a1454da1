// The long fuzzing run: node bench/fuzz.mjs [RUNS] [SEED] [KIND]...
import { fuzz } from "./fuzzer.mjs";

const [runs = 100_000, seed = 1] = process.argv.slice(2, 4).map(Number);
const kinds = process.argv.slice(4);
const { failures, counts } = fuzz({ runs, seed, ...(kinds.length > 0 && { kinds }) });
const longestFirst = failures.toSorted((a, b) => b.text.length - a.text.length);
const shortestOfEach = new Map(longestFirst.map((failure) => [failure.problem.slice(0, 30), failure]));
for (const { run, kind, name, options, problem, text } of shortestOfEach.values())
  console.log(`run ${run}, ${kind}, ${name}, ${JSON.stringify(options)}: ${problem}\n${JSON.stringify(text)}\n`);
console.log(`${runs} runs with seed ${seed}: ${failures.length} failures ${JSON.stringify(counts)}`);
process.exitCode = failures.length > 0 ? 1 : 0;
