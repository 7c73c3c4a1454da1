import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { agentIn, shareServer } from "../support/agent.mjs";
import { CAMPAIGN, errorsOf, folder, gitApply, tabletop, write } from "../support/project.mjs";

const sharedAgent = shareServer();

test("an agent's loop ends in a pass", async () => {
  const root = tabletop();
  const { validate } = await agentIn(folder(), "--root", root);
  const first = await validate({ path: "drafts/three_slips.yaml" });
  expect(first.report.ok).toBe(false);
  gitApply(root, first.patch);
  expect(await validate({ path: "drafts/three_slips.yaml" })).toMatchObject({ report: { ok: true }, patch: "" });
});

test("the tools are read-only, and each answers", async () => {
  const { client, call, validate } = sharedAgent();
  const { tools } = await client.listTools();
  expect(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual([
    ["validate", true],
    ["search_registry", true],
    ["explain", true],
    ["describe", true],
  ]);
  expect((await validate({ text: CAMPAIGN, filename: "new/c.json" })).report).toMatchObject({ ok: true, workers: 3 });
  expect((await call("search_registry", { provides: "images" })).structuredContent.matches).toMatchObject([
    { id: "camera" },
  ]);
  expect(JSON.parse((await call("explain", { code: "CR012" })).content[0].text).why).toMatch(/waits/);
});

test("a filter that leaves a producer out does not make a timer of its readers' ports", async () => {
  const { root, call } = sharedAgent();
  const listed = async (query) => (await call("search_registry", query)).structuredContent.matches;
  const all = await listed({});
  const producers = all.filter(({ outputs }) => Object.values(outputs).includes("label_image"));
  for (const { source } of producers) rmSync(join(root, source));
  const installed = await listed({ installed: true });
  expect(installed.map(({ id }) => id)).toContain("mask-locator");
  expect(installed.length).toBeLessThan(all.length);
  expect(all).toEqual(expect.arrayContaining(installed));
});

test("a caller can neither change the policy nor read outside the root", async () => {
  const outside = folder({ "secret.yaml": "swordfish: [" });
  const root = tabletop();
  symlinkSync(outside, join(root, "link"));
  const { call, validate } = await agentIn(root);
  const path = "graphs/expert_t0.yaml";
  const requests = [
    { path, root: outside },
    { path, allow_unproven: true },
    { path: join(outside, "secret.yaml") },
    { path: "link/secret.yaml" },
    { text: "nodes: []", filename: "../x.yaml" },
    { text: "nodes: []" },
    { path: 7 },
  ];
  for (const request of requests) expect((await call("validate", request)).isError, JSON.stringify(request)).toBe(true);
  expect(
    JSON.stringify(await validate({ text: "nodes: [{id: m, module: link/secret.yaml}]", filename: "x.yaml" })),
  ).toMatch(/no module file/);

  write(root, { "graphvet.toml": '[dataflow]\nverifier_prefix = "rec"\n', "graphs/registry/manifests/x.yaml": "" });
  const leak = await validate({
    text: "nodes: [{id: recorder, inputs: {snapshot: x/oracle_state}}]",
    filename: "graphs/x.yaml",
  });
  expect(errorsOf(leak.report)).toEqual(["INPUT_NO_PRODUCER", "ORACLE_LEAK"]);
});

test("a huge text or a huge answer ends nothing", async () => {
  const { call, validate } = await agentIn(folder());
  expect((await validate({ text: "#".repeat(17 * 2 ** 20), filename: "g.yaml" })).report.errors[0].detail).toMatch(
    /16 MiB/,
  );
  const text = JSON.stringify({ nodes: Array.from({ length: 20_000 }, (_, index) => ({ label: `n${index}` })) });
  expect(await call("validate", { text, filename: "c.json" })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringMatching(/not ok.*4 MiB/) }],
  });
  expect((await validate({ text: CAMPAIGN, filename: "c.json" })).report.ok).toBe(true);
});

test("a broken registry is a finding, and the server goes on", async () => {
  const { root, validate, call } = sharedAgent();
  write(root, { "registry/manifests/extra.yaml": "id: [" });
  expect((await validate({ path: "graphs/expert_t0.yaml" })).report.errors).toMatchObject([{ node: "(registry)" }]);
  expect((await call("explain", { code: "NO_SUCH_RULE" })).isError).toBe(true);
  expect((await call("explain", {})).structuredContent.rules.length).toBeGreaterThan(60);
});
