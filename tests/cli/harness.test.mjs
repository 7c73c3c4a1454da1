// What the lab's callers need from the `harness` bin.
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../support/cli.mjs";
import { tabletop } from "../support/project.mjs";

const harness = (args, options) => runCli(args, { ...options, bin: "harness" });

test("its JSON is spaced and escaped as Python's is, and the text in it is left alone", async () => {
  expect((await harness(["validate", "graphs/expert_t0.yaml"])).stdout).toMatch(
    /^\{"ok": true, "graph": .*"errors": \[\], .*\}\n$/,
  );
  const name = 'é,"x":1,\n y.yaml';
  const { stdout, json } = await harness(["validate", name]);
  expect([stdout.includes("\\u00e9"), json().graph]).toEqual([true, name]);
});

test("`written` is absolute when the graph's path was", async () => {
  const cwd = tabletop({ "graphs/turn_plans/expert_t0.json": "" });
  const { written } = (
    await harness(["validate", join(cwd, "graphs/expert_t0.yaml"), "--write-turn-plan"], { cwd })
  ).json();
  expect(written).toEqual([join(cwd, "graphs/turn_plans/expert_t0.json")]);
});

test.each([[["rollout", "--graph", "g.yaml"]], [["traces", "query", "--help"]]])(
  "%j says how to call the lab's",
  async (args) => {
    expect(await harness(args)).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(`only validates.*python -m aisle.harness.cli ${args[0]}`),
    });
  },
);
