// Whole-process times, with `node -e 0` taken between the runs so that both meet the same load on the machine.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const CLI = join(import.meta.dirname, "..", "dist", "graphvet.js");
// With this set, each start of Node reads a bundle of certificates.
const { NODE_EXTRA_CA_CERTS: _, ...inherited } = process.env;
const cache = mkdtempSync(join(tmpdir(), "graphvet-cache-"));
const emptyCache = () => rmSync(cache, { recursive: true, force: true });
process.on("exit", emptyCache);
const env = { ...inherited, GRAPHVET_CACHE_DIR: cache };
export const SMALL_HEAP = "--max-old-space-size=1024";
const REPORT_PEAK = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

export const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

export function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

function node(args, cwd) {
  const run = spawnSync(process.execPath, args, { cwd, env, maxBuffer: 2 ** 30 });
  if (run.status !== 0 && run.status !== 1)
    throw new Error(`${args.join(" ")} ended with ${run.status ?? run.signal}: ${run.stderr}`);
  return run;
}

export const emptyStart = () => timed(() => node(["-e", "0"]));

/**
 * The median times of the command and of the empty starts around its runs, in ms.
 * It must end with `status`, if that is given. Each run starts with an empty cache, unless `isCached`.
 */
export function measure(runs, args, cwd, { status, flags = [], isCached = false } = {}) {
  const once = () => {
    const run = node([...flags, CLI, ...args], cwd);
    if ((status ?? run.status) !== run.status) throw new Error(`${args.join(" ")}: ${run.stdout.subarray(0, 500)}`);
  };
  if (isCached) once();
  const rounds = Array.from({ length: runs }, () => {
    if (!isCached) emptyCache();
    return { before: emptyStart(), ms: timed(once), after: emptyStart() };
  });
  return {
    ms: median(rounds.map(({ ms }) => ms)),
    unit: median(rounds.flatMap(({ before, after }) => [before, after])),
  };
}

/** The command's output, and its peak memory in MiB, with a heap of 1 GiB. */
export function observe(args, cwd) {
  emptyCache();
  const { stdout, stderr } = node([SMALL_HEAP, "--import", REPORT_PEAK, CLI, ...args], cwd);
  return { stdout, peak: Number(String(stderr).trim().split("\n").at(-1)) / 1024 };
}
