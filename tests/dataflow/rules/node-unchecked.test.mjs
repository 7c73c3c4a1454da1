import { expect, test } from "vitest";
import { inMemory } from "../../support/internals.mjs";

const FILES = {
  "flow.yml": "nodes:\n  - {id: far, git: https://example.com/a.git, path: far}\n  - {id: empty, path: empty.py}\n",
  "empty.py": "",
};
const reportWith = (config, options) => inMemory({ ...FILES, "graphvet.toml": config }, options).report;

test("each unchecked entry is an error at its node, only when that is asked for", () => {
  expect(reportWith("").ok).toBe(true);
  for (const report of [reportWith("", { denyUnchecked: true }), reportWith("deny_unchecked = true")]) {
    expect(report.errors.map(({ code, node, location }) => [code, node, location.line])).toEqual([
      ["NODE_UNCHECKED", "far", 2],
      ["NODE_UNCHECKED", "empty", 3],
    ]);
    for (const [index, { reason }] of report.unchecked.entries()) expect(report.errors[index].detail).toContain(reason);
  }
});

test("an override excuses a graph, and the flag wins over it", () => {
  const config = 'deny_unchecked = true\n[[override]]\npaths = ["flow.yml"]\ndeny_unchecked = false';
  expect(reportWith(config).ok).toBe(true);
  expect(reportWith(config, { denyUnchecked: true }).ok).toBe(false);
});
