import { expect, test } from "vitest";
import { textIn } from "../../bench/lsp-client.mjs";
import { itemAt, rangeNow } from "../../editors/vscode/src/links.ts";
import { editorOn, FLOW, MODULE } from "../support/editor.mjs";
import { edit } from "../support/project.mjs";

test("a picture's links lead to their text, also after edits that leave the graph unreadable", async () => {
  const editor = await editorOn({ "flow.yml": FLOW, "mods/eyes.yml": MODULE });
  await editor.open("flow.yml");
  const picture = await editor.request("graphvet/picture", "flow.yml", {});
  const linkOf = (name) => picture.links[picture.items.find((item) => item.name === name).link];
  expect(picture.svg).toContain("data-link");
  expect(linkOf("left.meter").uri).toBe(editor.uriOf("mods/eyes.yml"));
  expect(textIn(MODULE, linkOf("left.meter").range)).toBe("meter");

  const broken = edit(edit(FLOW, "nodes:\n", "nodes:\n]\n\n\n"), "- id: cam", "- id: [cam").replaceAll("\n", "\r\n");
  await editor.change("flow.yml", { text: broken });
  expect(await editor.request("graphvet/picture", "flow.yml", {})).toEqual({
    problem: expect.stringMatching(/^Line /),
  });
  expect(textIn(broken, rangeNow(linkOf("plot"), picture, broken))).toBe("plot");
  const start = { line: 7, character: 0 };
  expect(rangeNow(linkOf("cam"), picture, broken)).toEqual({ start, end: start });
  const nameAt = (line) =>
    picture.items[itemAt(editor.uriOf("flow.yml"), { line, character: 4 }, picture, broken)]?.name;
  expect([0, 5, 7, 9, 12].map(nameAt)).toEqual([undefined, "module left", "cam", "cam", "plot"]);
});
