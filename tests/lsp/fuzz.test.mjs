import { expect, test } from "vitest";
import { fuzzEdits } from "../../bench/fuzz-lsp.mjs";

test("random typing keeps the server's copy right, and no fix or rename corrupts a buffer", async () => {
  const { failures, fixes, renames } = await fuzzEdits({ runs: 80, seed: 1 });
  expect(failures).toEqual([]);
  expect(Math.min(fixes, renames)).toBeGreaterThan(5);
});
