import { expect, test } from "vitest";
import { editorOn, FLOW, MODULE } from "../support/editor.mjs";
import { edit } from "../support/project.mjs";

const FIX_ALL = "source.fixAll.graphvet";
const lines = (start, end) => ({ start: { line: start, character: 0 }, end: { line: end, character: 0 } });

test.each([
  ["LF", (text) => text],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
])("fix-all corrects each slip in a graph and its module, and leaves a choice alone (%s)", async (_, saved) => {
  const choice = "      e: nobody/image\n";
  const editor = await editorOn({
    "flow.yml": saved(edit(edit(FLOW, "left/image", "left/imag"), '"cam/image"', '"cam/imgae"') + choice),
    "mods/eyes.yml": saved(edit(MODULE, "cam/raw", "cam/rwa")),
  });
  await editor.open("flow.yml");
  const kindsAt = async (range) =>
    (await editor.request("textDocument/codeAction", "flow.yml", { range, context: { diagnostics: [] } })).map(
      ({ kind }) => kind,
    );
  expect([await kindsAt(lines(0, 0)), await kindsAt(lines(11, 11))]).toEqual([[], ["quickfix", FIX_ALL]]);

  const actions = await editor.fixes("flow.yml", "source.fixAll");
  expect(actions.map(({ kind }) => kind)).toEqual([FIX_ALL]);
  await editor.apply(actions[0].edit);
  expect([editor.textOf("flow.yml"), editor.textOf("mods/eyes.yml")]).toEqual([saved(FLOW + choice), saved(MODULE)]);
  expect(await editor.fixes("flow.yml", "source.fixAll")).toEqual([]);
});
