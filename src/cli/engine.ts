// V8's defaults suit a long-lived process. These flags change timing only, and gain nothing past Node 20.

/** The optimizer finishes sooner, and the young heap grows at once, so that it copies the tree less often. */
const JAVASCRIPT = "--no-turbo-inlining --semi-space-growth-factor=16";
/** The check of Python's syntax ends long before its WebAssembly would be optimized. */
const NEW_CODE = `${JAVASCRIPT} --no-wasm-tier-up --no-wasm-dynamic-tiering`;
/** The optimizer's threads compete for cores, so they get only the hottest code. The rest repays the baseline compiler. */
const MANY_NODES = `${NEW_CODE} --interrupt-budget=250000 --always-sparkplug`;
const LARGE_GRAPH_CHARACTERS = 100_000;
const MANY_GRAPHS = 10;

let isDue = process.versions.node.startsWith("20.");

/** After a change of flags, Node compiles its own modules anew, which a short run would not repay. */
function setFlagsOnce(flags: string): void {
  if (isDue) (require("node:v8") as typeof import("node:v8")).setFlagsFromString(flags);
  isDue = false;
}

export function tuneForGraphs(count: number, firstGraph: string): void {
  if (count >= MANY_GRAPHS || firstGraph.length > LARGE_GRAPH_CHARACTERS) setFlagsOnce(MANY_NODES);
}

export const tuneForNewCode = (): void => setFlagsOnce(NEW_CODE);
