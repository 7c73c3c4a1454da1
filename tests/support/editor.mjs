import { tmpdir } from "node:os";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { beforeAll, onTestFinished } from "vitest";
import { Editor } from "../../bench/lsp-client.mjs";
import { folder } from "./project.mjs";

const rootOf = (files) => (typeof files === "string" ? files : folder({ ".git/HEAD": "", ...files }));

/** A language server for one test, on a folder or on these files. */
export async function editorOn(files, options) {
  const editor = await Editor.start(rootOf(files), options);
  onTestFinished(() => editor.stop());
  return editor;
}

/** Starts one server for the tests of a file. The function that it gives closes all files, and opens another project. */
export function shareServer() {
  let editor;
  beforeAll(async () => {
    editor = await Editor.start(tmpdir());
    return () => editor.stop();
  });
  return async (files) => {
    for (const uri of editor.buffers.keys()) await editor.close(relative(editor.root, fileURLToPath(uri)));
    return Object.assign(editor, { root: rootOf(files), messages: [] });
  };
}

export const has = (code) => (diagnostics) => diagnostics.some((each) => each.code === code);
export const none = (diagnostics) => diagnostics.length === 0;

export const MODULE = `module:
  name: eyes
  inputs: [wake]
  outputs: [image]
nodes:
  - id: cam
    path: dynamic
    inputs: {tick: _mod/wake}
    outputs: [image, raw]
  - id: meter
    path: dynamic
    inputs: {raw: cam/raw}
`;

export const FLOW = `nodes:
  - id: left
    module: mods/eyes.yml
    inputs: {wake: dora/timer/millis/100}
  - id: cam
    path: dynamic
    outputs: [image]
  - id: plot
    path: dynamic
    inputs:
      a: left/image
      b: {source: "cam/image"}
      c: left.cam/raw
      d: dora/logs/info/cam
`;
