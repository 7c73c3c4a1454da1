import { createTwoFilesPatch, FILE_HEADERS_ONLY, formatPatch as formatHunks } from "diff";
import type { Change } from "../api/inspection";

/** A minimal diff costs the square of the changed lines. Past this many, one hunk replaces the whole file. */
const MOST_CHANGED_LINES = 4000;
const LINE = /[^\n]*\n|[^\n]+/g;

function wholeFile({ name, before, after }: Change): string {
  const [old, changed] = [before.match(LINE) ?? [], after.match(LINE) ?? []];
  const signed = (sign: string) => (line: string) =>
    line.endsWith("\n") ? [sign + line.slice(0, -1)] : [sign + line, "\\ No newline at end of file"];
  const lines = [...old.flatMap(signed("-")), ...changed.flatMap(signed("+"))];
  const hunks = [{ oldStart: 1, oldLines: old.length, newStart: 1, newLines: changed.length, lines }];
  const names = { oldFileName: `a/${name}`, newFileName: `b/${name}`, oldHeader: undefined, newHeader: undefined };
  return formatHunks({ ...names, hunks }, FILE_HEADERS_ONLY);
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
