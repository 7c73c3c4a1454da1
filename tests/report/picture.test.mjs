import { expect, test } from "vitest";
import { runCli, spawnCli } from "../support/cli.mjs";
import { CAMPAIGN, edit, folder } from "../support/project.mjs";

const COUNT = 1200;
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
  const draw = (format) => spawnCli(["graph", name, "--format", format], { cwd, node: ["--max-old-space-size=48"] });
  for (const format of ["dot", "mermaid"]) {
    const { status, stdout } = draw(format);
    expect(status).toBe(0);
    expect(stdout.split(code).length).toBeGreaterThanOrEqual(COUNT);
    expect(stdout.length).toBeLessThan(COUNT * 1000);
  }
  expect(draw("svg")).toMatchObject({ status: 2, stderr: expect.stringContaining("the limit for an SVG layout") });
});

const ROBOT = {
  "flow.yml": `nodes:
  - id: camera
    path: dynamic
    deploy: {machine: robot}
    outputs: [image, depth]
    output_types: {image: std/media/v1/Image}
    inputs: {zoom: vision/box}
  - id: vision
    module: vision.yml
    deploy: {machine: gpu}
    inputs:
      image: {source: camera/image, queue_size: 1}
      depth: camera/depth
  - {id: plot, path: dynamic, inputs: {box: vision/box}}
`,
  "vision.yml": `module: {name: vision, inputs: [image, depth], outputs: [box]}
nodes:
  - {id: detect, path: dynamic, inputs: {image: _mod/image, depth: _mod/depth}, outputs: [box]}
`,
};

test("an SVG draws each node inside its machine and its module, with queues, messages and what is unchecked", async () => {
  const svg = (await runCli(["graph", "flow.yml"], { cwd: folder(ROBOT) })).stdout;
  const numbers = (match) => match.slice(1).map(Number);
  const placeOf = (words) =>
    numbers(new RegExp(`<text x="(.+?)" y="(.+?)"[^>]*>${words}<`).exec(svg.replaceAll("><", ">\n<")));
  const frames = Array.from(svg.matchAll(/^<rect x="(.+?)" y="(.+?)" width="(.+?)" height="(.+?)"[^<]*$/gm), numbers);
  const around = (words) => {
    const [x, y] = placeOf(words);
    return frames.filter(([left, top, width, height]) => left < x && x < left + width && top < y && y < top + height);
  };
  expect(["camera", "vision.detect", "plot"].map((name) => around(name).length)).toEqual([1, 2, 0]);
  expect([around("camera"), around("vision.detect")]).toEqual([around("machine robot"), around("module vision")]);
  expect(around("vision.detect")).toContainEqual(around("machine gpu")[0]);
  for (const words of ["queue 1", "std/media/v1/Image", "?: not fully checked"]) expect(svg).toContain(`>${words}<`);
});

test("an HTML file merges the edges of a pair of nodes, and holds no path of this machine", async () => {
  const cwd = folder(ROBOT);
  const html = (await runCli(["graph", "flow.yml", "--format", "html"], { cwd })).stdout;
  const { items, overviews, svg } = JSON.parse(/<script id="data"[^>]*>(.*?)<\/script>/.exec(html)[1]).plain;
  const edgesIn = (drawing) =>
    Array.from(drawing.matchAll(/class="edge" data-item="(\d+)"/g), ([, at]) => items[at].name);
  expect(edgesIn(svg)).toHaveLength(4);
  for (const overview of overviews)
    expect(edgesIn(overview).sort()).toEqual(["camera ↔ vision.detect", "vision.detect → plot"]);
  expect(items.find(({ name }) => name === "vision.detect")).toMatchObject({
    facts: ["dynamic", "machine gpu", "module vision"],
    unchecked: [expect.stringContaining("Program not checked")],
    lists: [
      {
        rows: [
          { name: "image", facts: "std/media/v1/Image · queue 1" },
          { name: "depth", facts: "" },
        ],
      },
      {},
      {},
    ],
  });
  expect(html).not.toContain(cwd);
});
