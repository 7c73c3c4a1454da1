import { expect, test } from "vitest";
import { editorOn } from "../support/editor.mjs";

const FILES = { "g.yml": "nodes:\n  - id: a\n    path: dynamic\n    _unstable_deploy: {machine: robot}\n" };

async function messagesWith(initializationOptions, args) {
  const editor = await editorOn(FILES, { initializationOptions, args });
  await editor.open("g.yml");
  return { found: (await editor.diagnostics("g.yml")).map(({ message }) => message), shown: editor.messages };
}

test("a value that is not allowed gets a message with the setting's name, and the server goes on", async () => {
  const { found, shown } = await messagesWith({ dora: "newest", python: ["a"] }, ["--dora=1"]);
  expect(shown).toEqual([
    expect.stringMatching(/`graphvet.dora`.*`newest`/),
    expect.stringMatching(/`graphvet.python`/),
  ]);
  expect(found).toEqual([expect.stringContaining("the setting `graphvet.dora`")]);
  expect(found[0]).not.toContain("--");
});

test("a setting wins over its flag", async () => {
  expect(await messagesWith({ dora: "0", root: "" }, ["--dora=1"])).toEqual({ found: [], shown: [] });
});

test("a hint names the setting, not the flag", async () => {
  const { found } = await messagesWith({ root: ".", dora: "0" });
  expect(found).toEqual([expect.stringContaining("with the setting `graphvet.root`")]);
});

test.each([
  ["the project's own dora", "auto", ["_unstable_deploy"]],
  ["an exact version in the setting", "0.4.0", ["_unstable_deploy", "restart_policy"]],
])("completion offers the fields of %s", async (_, dora, offered) => {
  const marked = "nodes:\n  - id: a\n    path: dynamic\n    ‸\n";
  const files = { "requirements.txt": "dora-rs==0.3.13\n", "g.yml": marked.replace("‸", "") };
  const editor = await editorOn(files, { initializationOptions: { dora } });
  await editor.open("g.yml");
  const labels = (await editor.at("completion", "g.yml", marked)).map(({ label }) => label);
  expect(labels.filter((label) => /deploy|restart|custom/.test(label)).sort()).toEqual(offered);
});
