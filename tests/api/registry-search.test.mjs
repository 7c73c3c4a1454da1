import { expect, test } from "vitest";
import { searchRegistry } from "../../dist/index.mjs";
import { runCli } from "../support/cli.mjs";
import { edit, TABLETOP, tabletop, textOf } from "../support/project.mjs";

const search = (query, cwd = TABLETOP) => searchRegistry(query, { cwd });

test("no filter lists all, and an id finds one, by its fleet stamp too", async () => {
  expect(search().matches).toHaveLength(16);
  expect(search({ id: "camera-a2" }).matches).toMatchObject([{ id: "camera" }]);
  expect((await runCli(["registry", "search", "--id", "camera"])).stdout).toMatch(/input: +tick +tick +25 Hz\n/);
});

test("a match names the rungs at which it can be fed", () => {
  const rungs = (cwd) =>
    Object.fromEntries(search({ provides: "object_pose" }, cwd).matches.map((each) => [each.id, each.rungs.join()]));
  const expected = { "pose-lookup": "L0,L1", "mask-locator": "L0,L1", "color-locator": "L0,L1,L2" };
  expect(rungs()).toMatchObject(expected);
  const facet = edit(
    textOf(TABLETOP, "registry/manifests/table-sim.yaml"),
    "id: table-sim",
    "id: facet",
    "sim_bridge",
    "x",
  );
  expect(rungs(tabletop({ "registry/manifests/facet.yaml": facet }))).toMatchObject(expected);
});

test("a match names the env without which its code fails", async () => {
  const cwd = tabletop({
    "nodes/camera.py":
      'import os\nfrom dora import Node\nDEVICE = os.environ["DEVICE"]\nFPS = os.getenv("FPS", "30")\nNode()\n',
  });
  expect(search({ id: "camera" }, cwd).matches[0].required_env).toEqual(["DEVICE"]);
  expect((await runCli(["registry", "search", "--id", "camera"], { cwd })).stdout).toContain("needs env: DEVICE");
});

test.each([
  [{ provides: "objet_pose" }, /No manifest provides `objet_pose`. Try `object_pose`/],
  [{ id: "camra" }, /No manifest has the id `camra`. Try `camera`/],
  [{ id: "camera", provides: "object_pose" }, /`camera` does not provide `object_pose`. Try `images`/],
  [{ provides: "object_pose", embodiment: "frnka" }, /`frnka` does not fit .*Try `franka`\./],
  [{ provides: "arm_hardware", embodiment: "so101" }, /does not fit `arm-driver`. Try `franka` or `mobile`/],
  [{ id: "neural-locator", installed: true }, /Found `neural-locator`, but no source is installed/],
])("an empty result for %j says why", (query, hint) => {
  expect(search(query)).toEqual({ ok: true, matches: [], hint: expect.stringMatching(hint) });
});
