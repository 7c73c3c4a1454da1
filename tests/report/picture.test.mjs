import { expect, test } from "vitest";
import { CAMPAIGN, edit, folder, run } from "../support/project.mjs";

const COUNT = 8000;
const repeated = (line) => `nodes:\n${`  - ${line}\n`.repeat(COUNT)}`;
const labels = Array.from({ length: COUNT }, (_, index) => `gone${index}`);

const SHAPES = [
  ["nodes with one id", "g.yml", repeated("{id: a, path: dynamic}"), "NODE_ID_DUPLICATE"],
  ["edges with one name", "g.yml", repeated("{id: a, path: dynamic, inputs: {x: gone/y}}"), "INPUT_NO_PRODUCER"],
  ["timers with one name", "g.yml", repeated("{id: a, path: dynamic, inputs: {x: dora/timer/x}}"), "INPUT_NO_PRODUCER"],
  ["unknown labels in one string", "c.json", edit(CAMPAIGN, '["group_failures"]', `"${labels}"`), "CR010"],
];

test.each(SHAPES)("many %s fit in a small heap, and each shows its finding", (_, name, text, code) => {
  const cwd = folder({ [name]: text });
  const draw = (format) => run(["graph", name, "--format", format], { cwd, node: ["--max-old-space-size=256"] });
  for (const format of ["dot", "mermaid"]) {
    const { status, stdout } = draw(format);
    expect(status).toBe(0);
    expect(stdout.split(code).length).toBeGreaterThanOrEqual(COUNT);
    expect(stdout.length).toBeLessThan(COUNT * 1000);
  }
  expect(draw("svg")).toMatchObject({ status: 2, stderr: expect.stringContaining("the limit for an SVG layout") });
});
