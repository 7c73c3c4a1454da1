// The file of `graphvet graph -o flow.html` in Chromium. The extension shows the same page.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { launchChromium, screenshot } from "./browser.mjs";
import { ROBOT } from "./robot.mjs";

const HOME = join(import.meta.dirname, "..", "..", "..");
const HALF_WIDTH = { width: 620, height: 680 };
const folder = mkdtempSync(join(tmpdir(), "graphvet-html-"));
let browser;
let robot;

function htmlOf(name, text, ...flags) {
  if (text) writeFileSync(join(folder, name), text);
  const output = join(mkdtempSync(join(folder, "page-")), "flow.html");
  const args = [join(HOME, "dist/graphvet.js"), "graph", name, "-o", output, "--no-cache", ...flags];
  execFileSync(process.execPath, args, { cwd: folder });
  return output;
}

before(async () => {
  robot = htmlOf("robot.yml", ROBOT);
  browser = await launchChromium();
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Offline. The test fails if the page asks for anything else, or logs an error. */
async function opened(t, path, options) {
  const page = await browser.newPage({ viewport: HALF_WIDTH, offline: true, ...options });
  const [url, complaints] = [pathToFileURL(path).href, []];
  page.on("request", (request) => request.url() !== url && complaints.push(request.url()));
  page.on("pageerror", (error) => complaints.push(error));
  page.on("console", (message) => complaints.push(message.text()));
  t.after(async () => {
    await screenshot(page, t.name);
    await page.close();
    assert.deepEqual(complaints, []);
  });
  await page.goto(url);
  await page.locator("svg").waitFor();
  return page;
}

const node = (page, name) => page.locator(`.node[aria-label="${name}"]`);
const namesOf = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((each) => each.ariaLabel).sort());
const namePixels = (page) =>
  page
    .locator(".node text[font-size='13']")
    .first()
    .evaluate((text) => 13 * text.getScreenCTM().a);

/** Whether its middle can be seen: it is in the pane, and no panel covers it. */
function isInView(locator) {
  return locator.evaluateAll((all) =>
    all.every((shape) => {
      const { x, y, width, height } = shape.getBoundingClientRect();
      return shape.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }),
  );
}

test("a large graph opens as an overview that can be read, laid out for the pane", async (t) => {
  const page = await opened(t, robot);
  const isWide = () => page.locator("svg").evaluate(({ viewBox: { baseVal } }) => baseVal.width > 1.5 * baseVal.height);
  assert.deepEqual([await page.locator(".node").count(), await page.locator(".port").count()], [15, 0]);
  // 56 edges join 28 pairs of nodes.
  assert.equal(await page.locator(".edge").count(), 28);
  assert.deepEqual(await namesOf(page, ".group"), ["machine gpu", "machine laptop", "machine robot"]);
  assert.ok((await namePixels(page)) >= 9.5);
  assert.ok(await isInView(page.locator(".node")));
  assert.equal(await isWide(), false);
  await page.setViewportSize({ width: 1400, height: 480 });
  await page.waitForFunction(() => document.querySelector("svg").getBoundingClientRect().width > 900);
  assert.equal(await isWide(), true);
  assert.ok(await isInView(page.locator(".node")));
  // Half of a small screen, beside the file tree.
  await page.setViewportSize({ width: 465, height: 620 });
  await page.waitForFunction(() => document.querySelector("svg").getBoundingClientRect().width <= 465);
  assert.ok((await namePixels(page)) >= 9);
  assert.ok(await isInView(page.locator(".node")));
});

test("a chosen node shows its ports and its neighbours, and dims the rest", async (t) => {
  const page = await opened(t, robot, { colorScheme: "dark" });
  await node(page, "segmenter").click();
  const neighbours = ["head-camera", "manager", "object-detector", "pose-estimator", "segmenter"];
  assert.deepEqual(await namesOf(page, ".node:not(.dimmed)"), neighbours);
  assert.ok(await node(page, "speaker").evaluate((shape) => getComputedStyle(shape).opacity < 0.5));
  const details = await page.locator("#details").innerText();
  assert.match(details, /command\s+←\s+manager\/command\s*queue 1/);
  assert.match(details, /data\s+→\s+pose-estimator\/segmenter\s*std\/core\/v1\/Float32/);
  assert.match(details, /Program not checked/);
  assert.ok(await isInView(node(page, "segmenter")));

  await page.getByRole("button", { name: "pose-estimator/segmenter" }).click();
  assert.deepEqual(await namesOf(page, ".chosen"), ["pose-estimator"]);
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(".dimmed, #details:visible").count(), 0);

  await page.getByRole("button", { name: "machine laptop" }).click();
  assert.match(await page.locator("#details").innerText(), /3 nodes.*Coming in.*microphone\/data.*Going out/s);
});

test("an edge shows the type and the metadata keys that the code sends", async (t) => {
  writeFileSync(
    join(folder, "camera.py"),
    `import pyarrow as pa
from dora import Node

node = Node()
node.send_output("depth", pa.array([0.5], type=pa.float32()), {"width": 1})
`,
  );
  const graph = `nodes:
  - {id: camera, path: camera.py, outputs: [depth]}
  - {id: plot, path: dynamic, inputs: {depth: {source: camera/depth, queue_size: 2}}}
`;
  const page = await opened(t, htmlOf("messages.yml", graph));
  assert.deepEqual(await page.locator(".edge text").allTextContents(), ["float32", "queue 2"]);
  await node(page, "plot").click();
  assert.match(await page.locator("#details").innerText(), /float32 · metadata \{width\} · queue 2/);
});

test("a node is found by a part of its name", async (t) => {
  const page = await opened(t, robot);
  await page.keyboard.press("/");
  await page.keyboard.type("T_ARM");
  assert.deepEqual(await namesOf(page, ".node:not(.dimmed)"), ["left-arm", "right-arm"]);
  for (const name of ["left-arm", "right-arm", "left-arm"]) {
    await page.keyboard.press("Enter");
    assert.deepEqual(await namesOf(page, ".chosen"), [name]);
    assert.ok(await isInView(node(page, name)));
  }
  await page.keyboard.type("y");
  await page.getByText("0 found").waitFor();
});

test("the keyboard's focus stays in view, also in the drawing with ports", async (t) => {
  const page = await opened(t, robot);
  await page.getByLabel("Ports").check();
  await page.locator(".edge text", { hasText: "queue 1" }).first().waitFor({ state: "attached" });
  assert.equal(await isInView(page.locator(".node")), false);
  await page.locator("#view").focus();
  const visited = new Set();
  for (let stop = 0; stop < 18; stop++) {
    await page.keyboard.press("Tab");
    const name = await page.locator(":focus").getAttribute("aria-label");
    assert.ok(await isInView(page.locator(":focus")), name);
    visited.add(name);
    if (stop === 8) await page.keyboard.press("Enter");
  }
  assert.equal(visited.size, 18);
  assert.equal(await page.locator(".chosen").count(), 1);
});

test("the clock wiring is a switch, and the page follows the browser's theme", async (t) => {
  const tabletop = join(HOME, "examples/tabletop");
  const page = await opened(t, htmlOf(join(tabletop, "graphs/expert_t0.yaml")));
  assert.equal(await node(page, "turn-barrier").count(), 0);
  await page.getByLabel("Clocks").check();
  await node(page, "turn-barrier").waitFor();
  const brightness = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  assert.ok((await brightness()) > 200);
  await page.emulateMedia({ colorScheme: "dark" });
  assert.ok((await brightness()) < 50);
});

test("names stay text", async (t) => {
  const name = "</script></text><img src=x><!--";
  const text = JSON.stringify({
    nodes: [
      { id: name, path: name, deploy: { machine: name }, outputs: [name], output_types: { [name]: name } },
      { id: "reader", path: "dynamic", inputs: { [name]: { source: `${name}/${name}`, queue_size: name } } },
    ],
  });
  const page = await opened(t, htmlOf("<b>.yml", text));
  await page.getByRole("button", { name, exact: true }).click();
  assert.equal(await page.locator("#details h2").innerText(), name);
  assert.match(await page.title(), /^<b>\.yml/);
  assert.deepEqual([await page.locator("img, image, b").count(), await page.locator("script").count()], [0, 2]);
});
