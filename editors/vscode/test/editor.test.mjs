// The built extension in a real editor. Set SCREENSHOTS to a folder to keep a picture of each step.
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { screenshot } from "./browser.mjs";
import { ROBOT } from "./robot.mjs";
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
    await act().finally(() => screenshot(workbench.page, name));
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
  const drawn = (text) => picture.locator("svg text, h1, #notes", { hasText: text }).first();
  const transform = () => picture.locator("svg").evaluate((svg) => svg.style.transform);

  await step("findings appear, and one goes when its file is created", async () => {
    await workbench.open("flow.yml");
    await workbench.problems(1, 1);
    writeFileSync(join(root, "plot.py"), "");
    await workbench.problems(1, 0);
  });

  await step("the picture shows the finding", async () => {
    await page.getByRole("button", { name: "Show Graph" }).click();
    await drawn("camera").waitFor();
    await picture.getByLabel("Ports").uncheck();
    await picture.getByLabel("Ports").check();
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
    await workbench.backAtLine(7);
    await picture.locator(".edge path[transform]").click();
    await workbench.backAtLine(10);
    await picture.getByRole("button", { name: "Close" }).click();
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
    await page.locator('.monaco-editor[data-uri$="/camera.py"] .squiggly-warning').first().waitFor();
  });

  await step("the picture follows the theme", async () => {
    const brightness = () =>
      picture.locator("body").evaluate((body) => Number(/\d+/.exec(getComputedStyle(body).backgroundColor)));
    assert.ok((await brightness()) > 200);
    await workbench.command("Toggle between Light/Dark Themes");
    await workbench.until(async () => (await brightness()) < 50);
  });

  await step("a setting reaches the server", async () => {
    writeFileSync(join(root, ".vscode/settings.json"), '{"graphvet.root": "."}');
    await drawn(/GRAPH_INVALID.*registry/).waitFor();
  });
});

test("the picture of a robot stays true through edits, restarts, a rename and a reload", async (t) => {
  const { root, workbench, step, page, picture, keys } = await workbenchOn(t, {
    "robot.yml": ROBOT,
    "route.yml": "nodes: [{id: dock, x: 0.5, y: 2}]\n",
    ".vscode/settings.json": "{}",
  });
  const node = (name) => picture.locator(`.node[aria-label="${name}"]`);
  const chosen = (name) => picture.locator(`.node.chosen[aria-label="${name}"]`);
  const lineOf = (text) => ROBOT.split("\n").findIndex((line) => line.includes(text)) + 1;
  const settings = (values) => writeFileSync(join(root, ".vscode/settings.json"), JSON.stringify(values));
  const insertAt = async (line, text) => {
    await workbench.command("Focus First Editor Group");
    await workbench.goTo(line, 1);
    await keys.insertText(text);
  };
  const addNode = (name) => insertAt(2, `  - {id: ${name}, path: dynamic}\n`);

  await step("only our files offer a rename and a picture", async () => {
    const offersRename = async () => {
      await keys.press("F1");
      await page.locator(".quick-input-widget input").fill(">symbol");
      const rows = page.locator(".quick-input-list .monaco-list-row");
      await rows.filter({ hasText: "Go to Symbol in Editor" }).waitFor();
      const count = await rows.filter({ hasText: "Rename Symbol" }).count();
      await keys.press("Escape");
      return count > 0;
    };
    const button = page.getByRole("button", { name: "Show Graph" });
    await workbench.open("robot.yml");
    await button.waitFor();
    assert.equal(await offersRename(), true);
    await workbench.open("route.yml");
    await button.waitFor({ state: "hidden" });
    assert.equal(await offersRename(), false);
    await workbench.problems(0, 0);
  });

  await step("a large graph opens as an overview, and follows the cursor", async () => {
    await workbench.open("robot.yml");
    await page.getByRole("button", { name: "Show Graph" }).click();
    await node("planner").waitFor();
    assert.equal(await picture.locator(".port").count(), 0);
    await workbench.goTo(lineOf("id: planner") + 2, 5);
    await chosen("planner").waitFor();
    await workbench.goTo(1, 1);
    await picture.locator(".chosen").waitFor({ state: "detached" });
  });

  await step("a click in the last good picture finds the node where it is now", async () => {
    await insertAt(2, "]\n\n\n");
    await picture.locator("#problem", { hasText: "last good picture" }).waitFor();
    await node("speaker").click();
    await workbench.shows("id: speaker");
    await workbench.backAtLine(lineOf("id: speaker") + 3);
    await page.locator("[id='status.editor.selection']", { hasText: `(${"speaker".length} selected)` }).waitFor();
    await workbench.goTo(lineOf("id: planner") + 3, 1);
    await chosen("planner").waitFor();
    await workbench.goTo(2, 1);
    await keys.press("Delete");
    await picture.locator("#problem").waitFor({ state: "hidden" });
  });

  await step("the picture goes on after restarts in quick succession", async () => {
    await workbench.command("graphvet: Restart Server");
    await workbench.command("graphvet: Restart Server");
    await addNode("after-restarts");
    await node("after-restarts").waitFor();
  });

  await step("the picture goes on after a restart during a draw", async () => {
    // A server that is paused cannot answer, so the draw that the switch asks for is sure to be under way.
    const paused = workbench.languageServer();
    process.kill(paused, "SIGSTOP");
    await picture.getByLabel("Ports").check();
    await workbench.command("graphvet: Restart Server");
    await picture.locator(".port").first().waitFor();
    assert.notEqual(workbench.languageServer(), paused);
    await picture.getByLabel("Ports").uncheck();
    await addNode("after-draw");
    await node("after-draw").waitFor();
    await picture.locator("#problem").waitFor({ state: "hidden" });
  });

  await step("a new node is completed from its dash, and fix-all corrects its slips", async () => {
    const accept = async (typed, offer) => {
      await keys.type(typed);
      await keys.press("Control+Space");
      await page.locator(".suggest-widget .monaco-list-row.focused").getByText(offer, { exact: true }).waitFor();
      await keys.press("Enter");
    };
    await insertAt(2, "  - id: lamp\n    path: dynamic\n    outputs:\n      - state\n\n");
    await workbench.goTo(6, 1);
    await accept("  - ", "id");
    await keys.type("switch\n    ");
    await accept("pa", "path");
    await keys.type("dynamic\n    ");
    await accept("inp", "inputs");
    await keys.insertText("{a: lamp/stat, b: planner/dta}");
    await workbench.problems(2, 0);
    await workbench.choose(">Fix All", /^Fix All/);
    await workbench.shows("inputs: {a: lamp/state, b: planner/data}");
    await workbench.problems(0, 0);
  });

  await step("a setting that is not allowed is named, and the server goes on", async () => {
    settings({ "graphvet.dora": "newest" });
    await page.locator(".notification-toast", { hasText: /graphvet\.dora.*newest/ }).waitFor();
    await addNode("after-setting");
    await node("after-setting").waitFor();
    await workbench.command("Clear All Notifications");
  });

  await step("the picture goes on after a setting is changed twice", async () => {
    settings({ "graphvet.root": "." });
    await picture.locator("#notes", { hasText: "no manifest" }).waitFor();
    settings({});
    await addNode("after-settings");
    await node("after-settings").waitFor();
    await picture.locator("h1", { hasText: "robot.yml: ok" }).waitFor();
  });

  await step("the picture follows its file to a new name", async () => {
    await keys.press("Control+s");
    await page.locator(".explorer-folders-view .monaco-list-row", { hasText: "robot.yml" }).click();
    await keys.press("F2");
    await page.locator(".explorer-folders-view input").fill("rover.yml");
    await keys.press("Enter");
    await picture.locator("h1", { hasText: "rover.yml" }).waitFor();
    await page.locator(".tab", { hasText: "Graph: rover.yml" }).waitFor();
    await picture.locator("#problem").waitFor({ state: "hidden" });
  });

  await step("the picture comes back after a reload", async () => {
    await Promise.all([page.waitForEvent("load"), workbench.command("Developer: Reload Window")]);
    await picture.locator("h1", { hasText: "rover.yml" }).waitFor();
    await addNode("after-reload");
    await node("after-reload").waitFor();
  });

  await step("a file that is gone gets a plain message", async () => {
    await keys.press("Control+s");
    await page.locator(".tab.dirty").waitFor({ state: "detached" });
    await workbench.command("View: Close All Editors in Group");
    await page.locator(".tab", { hasText: /^rover.yml/ }).waitFor({ state: "detached" });
    rmSync(join(root, "rover.yml"));
    await Promise.all([page.waitForEvent("load"), workbench.command("Developer: Reload Window")]);
    await picture.locator("#problem", { hasText: "rover.yml cannot be opened" }).waitFor();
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
    await picture.locator("title", { hasText: "does not trust this folder" }).first().waitFor({ state: "attached" });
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

test("preflight runs in a terminal, and only once the workspace is trusted", async (t) => {
  const files = {
    ".venv/bin/python3": '#!/bin/sh\ntouch "$0.ran"\n',
    ".venv/bin/dora": "#!/bin/sh\necho dora-cli 0.4.1\n",
    ".vscode/settings.json": JSON.stringify({
      "graphvet.python": ".venv",
      "terminal.integrated.gpuAcceleration": "off",
    }),
    "flow.yml": "nodes:\n  - {id: camera, path: camera.py, args: /dev/videoGONE}\n",
    "camera.py": CAMERA,
  };
  const { root, workbench, step, page, keys } = await workbenchOn(t, files, { trusted: false });

  await step("the command is not offered in restricted mode", async () => {
    await workbench.open("flow.yml");
    await keys.press("F1");
    await page.locator(".quick-input-widget input").fill(">graphvet: ");
    const rows = page.locator(".quick-input-list .monaco-list-row");
    await rows.filter({ hasText: "Show Graph" }).waitFor();
    assert.equal(await rows.filter({ hasText: "Preflight" }).count(), 0);
    await keys.press("Escape");
  });

  await step("the report of preflight", async () => {
    await page.locator("[id='status.workspaceTrust']").click();
    await page
      .getByRole("button", { name: /^Trust/ })
      .first()
      .click();
    await page.locator("[id='status.workspaceTrust']").waitFor({ state: "detached" });
    await keys.press("Escape");
    await workbench.open("flow.yml");
    await workbench.command("Preflight");
    // Only the device: `dora` is found in the environment that the settings name.
    await page.locator(".xterm-rows", { hasText: /failed:\sflow\.yml,\s1\serror/ }).waitFor();
    assert.equal(existsSync(join(root, ".venv/bin/python3.ran")), true);
  });
});
