// The built extension in a real editor. Set SCREENSHOTS to a folder to keep a picture of each step.
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Workbench } from "./workbench.mjs";

const GRAPH = `nodes:
  - id: camera
    path: camera.py
    inputs:
      tick: dora/timer/millis/100
    outputs: [image]
  - id: plot
    path: plot.py
    inputs:
      frame: camera/imag
`;
const CAMERA = `from dora import Node

node = Node()
for event in node:
    if event["id"] == "tick":
        node.send_output("image", b"")
        node.send_output("depth", b"")
`;

async function workbenchOn(t, files, { from, ...options } = {}) {
  const root = mkdtempSync(join(tmpdir(), "graphvet-project-"));
  if (from) cpSync(from, root, { recursive: true });
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text, { mode: 0o755 });
  }
  const workbench = new Workbench();
  t.after(async () => {
    await workbench.stop();
    rmSync(root, { recursive: true });
  });
  await workbench.start(root, options);
  /** Each step builds on the one before, so the first that fails ends the test. */
  const step = async (name, act) => {
    await act().finally(() => workbench.screenshot(name.replaceAll(/\W+/g, "-")));
    t.diagnostic(name);
  };
  return { root, workbench, step, page: workbench.page, picture: workbench.picture, keys: workbench.page.keyboard };
}

test("a new user's first minutes", async (t) => {
  const { root, workbench, step, page, picture, keys } = await workbenchOn(t, {
    "flow.yml": GRAPH,
    "camera.py": CAMERA,
    ".vscode/settings.json": "{}",
  });
  const drawn = (text) => picture.locator("svg text", { hasText: text }).first();
  const transform = () => picture.locator("svg").evaluate((svg) => svg.style.transform);

  await step("findings appear, and one goes when its file is created", async () => {
    await workbench.open("flow.yml");
    await workbench.problems(1, 1);
    writeFileSync(join(root, "plot.py"), "");
    await workbench.problems(1, 0);
  });

  await step("the picture shows the finding", async () => {
    await page.getByRole("button", { name: "Show Graph" }).click();
    await drawn("INPUT_NO_PRODUCER").waitFor();
  });

  await step("a quick fix changes the picture before the file is saved", async () => {
    await workbench.command("Focus First Editor Group");
    await workbench.goTo(10, 16);
    await keys.press("Control+.");
    await page.locator(".action-widget .monaco-list-row.focused", { hasText: "camera/image" }).waitFor();
    await keys.press("Enter");
    await workbench.shows("frame: camera/image");
    await drawn("flow.yml: ok").waitFor();
  });

  await step("a rename changes the readers, and says that the code is not edited", async () => {
    await workbench.goTo(2, 10);
    await keys.press("F2");
    await page.locator(".rename-input:focus").fill("eye");
    await keys.press("Enter");
    await workbench.shows("frame: eye/image");
    await drawn("eye").waitFor();
    await page.locator(".notification-toast", { hasText: "The code is not edited" }).waitFor();
    await workbench.command("Clear All Notifications");
  });

  await step("a click on a node or an edge goes to its line", async () => {
    await drawn("plot").click();
    await workbench.atLine(7);
    await picture.locator(".edge path[transform]").click();
    await workbench.atLine(10);
  });

  await step("the picture pans, zooms and fits", async () => {
    const fitted = await transform();
    const { x, y } = await drawn("eye").boundingBox();
    await page.mouse.move(x + 5, y + 5);
    await page.mouse.down();
    await page.mouse.move(x + 45, y + 85, { steps: 4 });
    await page.mouse.up();
    await workbench.until(async () => Math.round((await drawn("eye").boundingBox()).y - y) === 80);
    const { width } = await drawn("eye").boundingBox();
    await page.mouse.wheel(0, -300);
    await workbench.until(async () => (await drawn("eye").boundingBox()).width > width);
    await picture.getByRole("button", { name: "Fit" }).click();
    assert.equal(await transform(), fitted);
  });

  await step("broken YAML keeps the last good picture", async () => {
    await workbench.command("Focus First Editor Group");
    await workbench.goTo(10, 7);
    await keys.insertText("]");
    await picture.locator("#problem", { hasText: "last good picture" }).waitFor();
    assert.ok(await drawn("plot").isVisible());
    await keys.press("Backspace");
    await picture.locator("#problem").waitFor({ state: "hidden" });
  });

  await step("a name stays text, and the policy stops a script", async () => {
    await workbench.goTo(7, 13);
    await keys.insertText("</text><image href='x' onerror='y'/>");
    await drawn("plot</text><image href=").waitFor();
    assert.equal(await picture.locator("image").count(), 0);
    const hasRun = await picture.locator("body").evaluate((body) => {
      body.append(Object.assign(document.createElement("script"), { textContent: "window.hasRun = true" }));
      return window.hasRun;
    });
    assert.equal(hasRun, undefined);
    await workbench.goTo(7, 13);
    await keys.press("Shift+End");
    await keys.press("Delete");
    await drawn("flow.yml: ok").waitFor();
  });

  await step("completion offers what the code sends", async () => {
    await workbench.goTo(6, 20);
    await keys.type(", ");
    await page.locator(".suggest-widget .monaco-list-row.focused", { hasText: "depth" }).waitFor();
    await keys.press("Enter");
    await drawn("depth").waitFor();
  });

  await step("a port leads to its line of code, and unsaved code counts", async () => {
    await workbench.goTo(6, 16);
    await keys.press("F12");
    await workbench.inFile("camera.py");
    await workbench.atLine(6);
    await workbench.goTo(6, 27);
    await keys.insertText("other_");
    await drawn("OUTPUT_NEVER_SENT").waitFor();
  });

  await step("the picture follows the theme", async () => {
    const brightness = () =>
      picture.locator("svg > rect").evaluate((rect) => Number(/\d+/.exec(getComputedStyle(rect).fill)));
    assert.ok((await brightness()) > 200);
    await workbench.command("Toggle between Light/Dark Themes");
    await workbench.until(async () => (await brightness()) < 50);
  });

  await step("a setting reaches the server", async () => {
    writeFileSync(join(root, ".vscode/settings.json"), '{"graphvet.root": "."}');
    await drawn(/GRAPH_INVALID.*registry/).waitFor();
  });
});

test("the project's Python is started only once the workspace is trusted", async (t) => {
  const from = join(import.meta.dirname, "..", "..", "..", "examples", "tabletop");
  const files = {
    ".venv/bin/python3": '#!/bin/sh\ntouch "$0.ran"\n',
    "flow.yml": "nodes:\n  - {id: neural-locator, path: x}\n",
  };
  const { root, workbench, step, page, picture } = await workbenchOn(t, files, { from, trusted: false });
  const hasRun = () => existsSync(join(root, ".venv/bin/python3.ran"));

  await step("restricted mode", async () => {
    await workbench.open("flow.yml");
    await page.getByRole("button", { name: "Show Graph" }).click();
    await picture.locator("title", { hasText: "does not trust this folder" }).waitFor({ state: "attached" });
    assert.equal(hasRun(), false);
  });

  await step("trusted", async () => {
    await page.locator("[id='status.workspaceTrust']").click();
    await page
      .getByRole("button", { name: /^Trust/ })
      .first()
      .click();
    await workbench.until(hasRun);
  });
});
