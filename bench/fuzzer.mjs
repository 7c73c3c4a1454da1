// Changes our own inputs at random, and checks what must hold for each.
import { createContext, Script } from "node:vm";
import { internals } from "../tests/support/internals.mjs";
import { KINDS } from "./fuzz/kinds.mjs";
import { mutate } from "./fuzz/mutate.mjs";
import { Project } from "./fuzz/project.mjs";
import { seeded } from "./random.mjs";

/** A time limit starts a thread, so several inputs share one. It only ends a hang. */
const TIME_LIMIT = { inputs: 20, ms: 120_000 };
/** The schema and a second report with empty caches cost more than all the rest, so one input in this many gets them. */
const THOROUGH_EVERY = 8;
const DEFAULT_MODES = [{}];

const context = createContext({});
const callWork = new Script("work()");

/** Only `vm` can interrupt a loop that never ends. */
function withTimeLimit(work) {
  context.work = work;
  return callWork.runInContext(context, { timeout: TIME_LIMIT.ms });
}

function problemsIn(kind, input) {
  try {
    return [...KINDS[kind].check(input)];
  } catch (error) {
    return error instanceof internals.UsageError && kind === "config" ? [] : [error.stack];
  }
}

/** Gives the inputs that went wrong, and the number of inputs of each kind. */
export function fuzz({ runs, seed, kinds = Object.keys(KINDS) }) {
  const random = seeded(seed);
  const weighted = kinds.flatMap((kind) => Array(KINDS[kind].weight).fill(kind));
  const counts = Object.fromEntries(kinds.map((kind) => [kind, 0]));
  const projects = new Map();
  const failures = [];
  let [run, current] = [0, undefined];
  const tryOne = () => {
    const kind = random.pick(weighted);
    const { project: files, name, graph, text: clean } = random.pick(KINDS[kind].samples);
    const [text, options] = [mutate(name, clean, random), random.pick(KINDS[kind].modes ?? DEFAULT_MODES)];
    if (!projects.has(files)) projects.set(files, new Project(files));
    const project = projects.get(files);
    project.start({ [name]: text }, options);
    const isThorough = counts[kind]++ % THOROUGH_EVERY === 0;
    current = { run: run++, kind, name, options, text };
    for (const problem of problemsIn(kind, { project, name, graph, isThorough }))
      failures.push({ ...current, problem });
  };
  while (run < runs) {
    const end = Math.min(runs, run + TIME_LIMIT.inputs);
    try {
      withTimeLimit(() => {
        while (run < end) tryOne();
      });
    } catch (error) {
      if (error.code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
      failures.push({ ...current, problem: "it does not end" });
    }
  }
  return { failures, counts };
}
