// Text that would be saved in a folder that does not exist yet.
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { validateText } from "../../dist/index.mjs";
import { errorsOf, tabletop } from "../support/project.mjs";

const camera = (path) => `nodes: [{id: camera, path: ${path}}]`;

test.each([
  ["../../nodes/camera.py", []],
  ["./../run/../../nodes/camera.py", []],
  ["../nodes/camera.py", ["PATH_MANIFEST_MISMATCH"]],
  ["../../absent/../nodes/camera.py", ["PATH_MANIFEST_MISMATCH"]],
  ["../../link/../nodes/camera.py", ["PATH_MANIFEST_MISMATCH"]],
])("%s gets the verdict that it has once the folder exists", (path, errors) => {
  const cwd = tabletop({ "other/nodes/camera.py": "", "other/deep/keep": "" });
  symlinkSync(join(cwd, "other/deep"), join(cwd, "link"));
  const before = validateText(camera(path), "new/run/g.yaml", { cwd });
  mkdirSync(join(cwd, "new/run"), { recursive: true });
  expect(errorsOf(before)).toEqual(errors);
  expect(errorsOf(validateText(camera(path), "new/run/g.yaml", { cwd }))).toEqual(errors);
});
