// `describe`, the picture and `registry init` show what each output carries.
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { describeFile } from "../../dist/index.mjs";
import { runCli } from "../support/cli.mjs";
import { projectOf, py, TIMER } from "../support/messages.mjs";
import { folder, textOf } from "../support/project.mjs";

const CAMERA = py(`node.send_output("image", pa.array(library.x(), pa.uint8()), {"width": 2, "height": 1})
node.send_output("depth", pa.array([0.5]) if library.x() else pa.array(library.x().ravel()))
node.send_output("label", pa.array(["cat"]), library.x())
node.send_output("raw", library.x(), library.x())`);
const FILES = projectOf({
  camera: [CAMERA, { tick: TIMER }, ["image", "depth", "label", "raw"]],
  viewer: [py("print(value)"), { frame: "camera/image" }],
});

test("describe gives what is known, and null for a part that is not", () => {
  expect(describeFile("flow.yml", { cwd: folder(FILES) }).messages).toEqual({
    "camera/image": { type: "uint8", metadata: ["height", "width"] },
    "camera/depth": { type: "number", metadata: [] },
    "camera/label": { type: "string", metadata: null },
  });
});

test("the picture gives an edge's type and keys", async () => {
  const { stdout } = await runCli(["graph", "flow.yml", "--format", "html"], { cwd: folder(FILES) });
  expect(stdout).toMatch(/uint8.{1,12}metadata \{height, width\}/);
});

test("`registry init` names each type that is exact", async () => {
  const cwd = folder(FILES);
  await runCli(["registry", "init", "flow.yml"], { cwd });
  const { image, label, depth } = parse(textOf(cwd, "registry/schema/schemas.toml"));
  expect([image.arrow, label.arrow, depth.arrow]).toEqual(["UInt8", "Utf8", "unknown"]);
});
