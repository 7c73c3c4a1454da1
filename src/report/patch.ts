import { createTwoFilesPatch, FILE_HEADERS_ONLY, formatPatch as formatHunks } from "diff";
import type { Change } from "../api/inspection";

/** A minimal diff costs the square of the changed lines. Past this many, one hunk replaces the whole file. */
const MOST_CHANGED_LINES = 4000;

function linesOf(text: string, sign: "-" | "+"): string[] {
  const lines = text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => sign + line);
  return text.endsWith("\n") ? lines : [...lines, "\\ No newline at end of file"];
}

function wholeFile({ name, before, after }: Change): string {
  const count = (text: string): number => text.replace(/\n$/, "").split("\n").length;
  const lines = [...linesOf(before, "-"), ...linesOf(after, "+")];
  const hunks = [{ oldStart: 1, oldLines: count(before), newStart: 1, newLines: count(after), lines }];
  const patch = {
    oldFileName: `a/${name}`,
    newFileName: `b/${name}`,
    oldHeader: undefined,
    newHeader: undefined,
    hunks,
  };
  return formatHunks(patch, FILE_HEADERS_ONLY);
}

/** It has no `diff --git` line, so that `git apply` takes its paths from the working directory, as we do. */
export function formatPatch(changes: readonly Change[], context = 3): string {
  const options = { context, headerOptions: FILE_HEADERS_ONLY, maxEditLength: MOST_CHANGED_LINES };
  return changes
    .filter(({ before, after }) => before !== after)
    .map((change) => {
      const { name, before, after } = change;
      return (
        createTwoFilesPatch(`a/${name}`, `b/${name}`, before, after, undefined, undefined, options) ?? wholeFile(change)
      );
    })
    .join("");
}
