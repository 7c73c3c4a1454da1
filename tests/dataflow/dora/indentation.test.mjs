import { load } from "js-yaml";
import { expect, test } from "vitest";
import { validateFile } from "../../../dist/index.mjs";
import { allCodesOf, edit, example, folder, patched, plain, vetted } from "../../support/project.mjs";

const FLOW = `nodes:
  - id: camera
    path: dynamic
    env:
      WIDTH: 640
      HEIGHT: 480
    inputs:
      tick: dora/timer/millis/20
    outputs:
      - image
      - depth
    restart_policy: always

  - id: filter
    operator:
      python: https://example.org/filter.py
      inputs:
        image:
          source: camera/image
          queue_size: 1
        depth: camera/depth # in metres
      outputs: [clean]
    deploy:
      machine: arm

  - id: viewer
    inputs:
      clean: filter/clean
    path: dynamic
`;
const fixed = (text) => patched(text, { name: "flow.yml", root: folder() });
const findings = ({ errors, warnings }) => [...errors, ...warnings];

/** The text with the lines from `first` to `last` moved by one level. */
function moved(text, first, last, by) {
  const move = (line) => (by > 0 ? `  ${line}` : line.slice(2));
  return text
    .split("\n")
    .map((line, index) => (index >= first && index <= last ? move(line) : line))
    .join("\n");
}

function dataOf(text) {
  try {
    return JSON.stringify(load(text));
  } catch {
    return "broken";
  }
}

/** Each line moved in and out, alone and with the lines under it, where that changes the meaning. */
function misindented(text) {
  const indents = text.split("\n").map((line) => line.search(/\S/));
  return indents.flatMap((indent, first) => {
    const last = indents.findIndex((later, index) => index > first && later <= indent) - 1;
    const texts = [...new Set([first, last])].flatMap((end) => [2, -2].map((by) => moved(text, first, end, by)));
    return indent < 2 ? [] : texts.filter((each) => dataOf(each) !== dataOf(text));
  });
}

test("any line or block that is one level off is one finding, and its fix restores the graph", () => {
  const texts = misindented(FLOW);
  const [explained, others] = [[], []];
  for (const text of texts) {
    const found = findings(plain(text));
    (found.some(({ detail }) => detail.includes("indented")) ? explained : others).push({ text, found });
  }
  for (const { text, found } of explained) {
    expect(
      found.filter(({ consequence_of }) => !consequence_of),
      text,
    ).toHaveLength(1);
    expect(dataOf(fixed(text)), text).toBe(dataOf(FLOW));
  }
  // Where two indentations are equally good, none is chosen.
  for (const { text, found } of others) expect([found.length, fixed(text)], text).toEqual([1, text]);
  expect(others.length).toBeLessThan(texts.length / 20);
});

test("in a lockstep graph it has no consequences, and hides no leak", () => {
  const graph = example("expert_t0");
  const text = edit(graph, "    outputs: [target", "      outputs: [target");
  expect(vetted(text).errors).toMatchObject([
    { code: "GRAPH_INVALID", node: "pose-lookup", detail: "`outputs` is indented too far, so it is under `inputs`" },
  ]);
  expect(patched(text)).toBe(graph);
  const broken = edit(graph, "    env:", "      env:", "table-sim/poses", "table-sim/oracle_state");
  expect(allCodesOf(vetted(broken))).toEqual(expect.arrayContaining(["GRAPH_INVALID", "ORACLE_LEAK"]));
});

test.each([
  ["beside", "      queue_size: 1\n      queue_policy: backpressure\n"],
  ["under", "        queue_size: 1\n        queue_policy: backpressure\n"],
])("options %s a one-line input move under it", (_, options) => {
  const text = `${edit(FLOW, / {4}path: dynamic\n$/, options)}    path: dynamic\n`;
  expect(findings(plain(text))).toHaveLength(1);
  expect(load(fixed(text)).nodes[2].inputs).toEqual({
    clean: { source: "filter/clean", queue_size: 1, queue_policy: "backpressure" },
  });
});

test("an option that no input can take is one finding, and is not read as an input", () => {
  const text = "nodes: [{id: a, path: dynamic, inputs: {queue_size: 1}}]\n";
  expect([findings(plain(text)), fixed(text)]).toMatchObject([[{ detail: /option of an input/ }], text]);
});

test.each([
  ["an unknown field after env", "    inputs:\n      tick", "    colour: red\n    inputs:\n      tick"],
  ["a file after inputs", "    outputs:\n", "    model: weights/best.pt\n    outputs:\n"],
  ["a missing colon", "    outputs:\n", "    outputs\n"],
  ["a missing dash", "  - id: viewer", "    id: viewer"],
])("%s is not called an indentation", (_, right, wrong) => {
  const found = findings(plain(edit(FLOW, right, wrong)));
  expect([found.length > 0, found.filter(({ detail }) => detail.includes("indented"))]).toEqual([true, []]);
});

test("an input or a variable may have the name of a field", () => {
  const text = edit(FLOW, "clean: filter/clean", "path: filter/clean", "HEIGHT: 480", "name: left");
  expect(findings(plain(text))).toEqual([]);
});

test("a line that dora would ignore is a warning, with the same fix", () => {
  const right = edit(FLOW, "HEIGHT: 480\n", "HEIGHT: 480\n    args: --fast\n");
  const text = edit(right, "    args", "      args");
  expect([plain(text), fixed(text)]).toMatchObject([{ ok: true, warnings: [{ code: "FIELD_IGNORED" }] }, right]);
});

test("several in one file are fixed by one patch, in a file saved on Windows too", () => {
  const text = edit(FLOW, "      HEIGHT", "    HEIGHT", "      outputs: [clean]", "        outputs: [clean]");
  const windows = (each) => `\uFEFF${each.replaceAll("\n", "\r\n")}`;
  expect([plain(text).errors.length, fixed(text), fixed(windows(text))]).toEqual([2, FLOW, windows(FLOW)]);
});

test("another fault on the next line does not hide it", () => {
  const text = edit(FLOW, "clean: filter/clean\n", "clean: filter/clean\n      queue_size: 1\n    env: [A=1]\n");
  expect(load(fixed(text)).nodes[2]).toMatchObject({ inputs: { clean: { queue_size: 1 } }, env: { A: "1" } });
});

test("a module's file is corrected too", () => {
  const cwd = folder({
    "flow.yml": "nodes: [{id: part, module: part.yml}, {id: b, path: dynamic, inputs: {x: part/x}}]",
    "part.yml": "module: {name: p, outputs: [x]}\nnodes:\n  - id: a\n    path: dynamic\n      outputs: [x]\n",
  });
  expect(validateFile("flow.yml", { cwd }).errors).toMatchObject([
    { node: "part.a", location: { file: "part.yml", line: 5, column: 7 }, fix: expect.anything() },
  ]);
});
