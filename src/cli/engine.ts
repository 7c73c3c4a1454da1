// V8's defaults suit a long-lived process. These flags change timing only, and gain nothing past Node 20.

/** The optimizer finishes sooner, and the young heap grows at once, so that it copies the tree less often. */
const JAVASCRIPT = "--no-turbo-inlining --semi-space-growth-factor=16";
/** The check of Python's syntax ends long before its WebAssembly would be optimized. */
const SHORT_RUN = `${JAVASCRIPT} --no-wasm-tier-up --no-wasm-dynamic-tiering`;
/** The optimizer's threads compete with the check for cores, so they get only the hottest code. */
const ONE_LARGE_GRAPH = `${SHORT_RUN} --interrupt-budget=250000`;
/** With many graphs, nearly all code runs often enough to repay the baseline compiler. */
const MANY_GRAPHS = `${ONE_LARGE_GRAPH} --always-sparkplug`;
const SMALL_GRAPH_CHARACTERS = 100_000;
const MANY = 10;

let isDue = process.versions.node.startsWith("20.");

/** After a change of flags, Node compiles its own modules anew, so the one that starts Python is loaded first. */
export function tuneEngine(graphCount: number, firstGraph: string, mayStartPython: boolean): void {
  if (!isDue) return;
  isDue = false;
  if (mayStartPython) require("node:child_process");
  const { setFlagsFromString } = require("node:v8") as typeof import("node:v8");
  const isSmall = firstGraph.length <= SMALL_GRAPH_CHARACTERS;
  setFlagsFromString(graphCount >= MANY ? MANY_GRAPHS : isSmall ? SHORT_RUN : ONE_LARGE_GRAPH);
}
