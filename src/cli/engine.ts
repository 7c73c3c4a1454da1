// V8's defaults suit a long-lived process. These flags change timing only, and gain nothing past Node 20.

/** The optimizer finishes sooner, and the young heap grows at once, so that it copies the tree less often. */
const SHORT_RUN = "--no-turbo-inlining --semi-space-growth-factor=16";
/** A small graph is judged before optimized code would be ready. */
const OPTIMIZE_LATE = "--interrupt-budget=600000";
const SMALL_GRAPH_CHARACTERS = 100_000;

let isDue = process.versions.node.startsWith("20.");

/** After a change of flags, Node compiles its own modules anew, so the one that starts Python is loaded first. */
export async function tuneEngine(firstGraph: string, mayStartPython: boolean): Promise<void> {
  if (!isDue) return;
  isDue = false;
  if (mayStartPython) require("node:child_process");
  const { setFlagsFromString } = await import("node:v8");
  setFlagsFromString(firstGraph.length <= SMALL_GRAPH_CHARACTERS ? `${SHORT_RUN} ${OPTIMIZE_LATE}` : SHORT_RUN);
}
