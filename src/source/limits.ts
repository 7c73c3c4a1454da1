import { type Span, Unreadable } from "./file";

const UNITS = [
  ["GiB", 2 ** 30],
  ["MiB", 2 ** 20],
  ["KiB", 2 ** 10],
] as const;

export const DEFAULT_MAX_SIZE = 16 * 2 ** 20;
export const MAX_NESTING = 128;
/** Keys and values in one file. Size alone does not bound memory: `[0,0,0…]` costs 100 bytes for each 2 of text. */
export const MAX_VALUES = 2_500_000;

function formatSize(bytes: number): string {
  const unit = UNITS.find(([, size]) => bytes % size === 0);
  return unit ? `${bytes / unit[1]} ${unit[0]}` : `${bytes} bytes`;
}

export function tooLarge(at: Span, limit: number): Unreadable {
  return new Unreadable(
    at,
    `the file is larger than the size limit of ${formatSize(limit)}`,
    "Check that this is the right file. --max-size raises the limit for a graph, though not dora's own for a module.",
  );
}

export function tooDeep(at: Span): Unreadable {
  return new Unreadable(
    at,
    `values are nested deeper than the limit of ${MAX_NESTING} levels`,
    "Flatten this value: no field of a graph needs more than a few levels.",
  );
}

export function tooManyValues(at: Span): Unreadable {
  return new Unreadable(
    at,
    `the file holds more than the limit of ${MAX_VALUES} keys and values`,
    "Split the graph, or move bulk data into a file of its own.",
  );
}

/** A report stops after this many findings, so that it fits in memory. It never stops at a pass. */
export const MAX_FINDINGS = 100_000;

export const MAX_NODES = 250_000;
/** A name is repeated in each finding on it. */
export const MAX_NAME_LENGTH = 300;

export function tooManyNodes(at: Span): Unreadable {
  return new Unreadable(at, `the graph has more than the limit of ${MAX_NODES} nodes`, "Split it into several graphs.");
}

export function nameTooLong(at: Span): Unreadable {
  return new Unreadable(at, `this name is longer than the limit of ${MAX_NAME_LENGTH} characters`, "Shorten it.");
}
