import { applyPatch } from "diff";
import { expect, test } from "vitest";
import { internals } from "../support/internals.mjs";

const lines = (word, ending) => Array.from({ length: 4100 }, (_, index) => `${word} ${index}`).join(ending);

test.each([
  ["a new file", "", `${lines("new", "\n")}\n`],
  ["a file with no line break at its end", "old", lines("new", "\n")],
  ["a file with CRLF", "old\r\n", `${lines("new", "\r\n")}\r\n`],
])("a change that is too large for a minimal diff still applies to %s", (_, before, after) => {
  expect(applyPatch(before, internals.formatPatch([{ name: "plan.json", before, after }]))).toBe(after);
});
