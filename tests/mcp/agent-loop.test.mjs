// What an agent that has only the MCP server can do.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { describeFile, listRules } from "../../dist/index.mjs";
import { shareServer } from "../support/agent.mjs";
import { CLI } from "../support/cli.mjs";
import { CAMPAIGN, edit, errorsOf, folder, gitApply, TABLETOP, textOf, write } from "../support/project.mjs";

const sharedAgent = shareServer();

const [GRAPH, PLAN] = ["graphs/expert_t0.yaml", "graphs/turn_plans/expert_t0.json"];
const graph = (...pairs) => edit(textOf(TABLETOP, GRAPH), ...pairs);

test("the listing is short, and an id gives the whole manifest", async () => {
  const { root, ask } = sharedAgent();
  const { matches } = await ask("search_registry", {});
  expect(matches).toHaveLength(16);
  expect(matches.find(({ id }) => id === "pose-lookup")).toMatchObject({
    rungs: ["L0", "L1"],
    source: "nodes/pose_lookup.py",
  });
  expect(matches.filter((match) => "eval" in match)).toEqual([]);
  expect((await ask("search_registry", { id: "camera" })).matches).toMatchObject([{ kind: "node", specializes: null }]);
  expect(await ask("describe", { path: GRAPH })).toEqual(describeFile(GRAPH, { cwd: root }));
  expect(await ask("describe", { path: "../README.md" })).toMatch(/outside the root/);
});

test.each([
  ["is stale", (root) => write(root, { [PLAN]: textOf(root, PLAN).replace("done_0", "done_9") })],
  ["is empty", (root) => write(root, { [PLAN]: "" })],
  ["has no folder yet", (root) => rmSync(join(root, "graphs/turn_plans"), { recursive: true })],
  [
    "is absent, and the graph has a slip",
    (root) => {
      rmSync(join(root, PLAN));
      write(root, { [GRAPH]: graph("budget-guard/joint_cmd_safe", "budget-gaurd/joint_cmd_safe") });
    },
  ],
])("one patch brings a plan that %s", async (_, spoil) => {
  const { root, ask } = sharedAgent();
  spoil(root);
  const { report, patch } = await ask("validate", { path: GRAPH });
  expect([...report.errors, ...report.warnings]).not.toEqual([]);
  expect(JSON.stringify([report.errors, report.warnings])).not.toContain("--");
  gitApply(root, patch);
  expect(textOf(root, PLAN)).toBe(textOf(TABLETOP, PLAN));
  expect(await ask("validate", { path: GRAPH })).toMatchObject({ report: { ok: true }, patch: "" });
});

test("the patch has no plan where --write-turn-plan would write none", async () => {
  const { ask } = sharedAgent({ "graphs/data.json": '{"keep": 1}' });
  const texts = [
    graph("turn_plans/expert_t0.json", "data.json"),
    graph("expert_t0.json", "expert_l1.json"),
    graph("turn_plans/expert_t0.json", "../registry/plan.json"),
    graph("turn_plans/expert_t0.json", "../../plan.json"),
    `${graph("expert_t0.json", "new.json")}  - {id: unknown-to-the-registry}\n`,
  ];
  for (const text of texts)
    expect((await ask("validate", { text, filename: GRAPH })).patch).not.toContain("bridge_inputs");
});

test("text for a folder that does not exist yet passes, with its plan", async () => {
  const { root, ask } = sharedAgent();
  const [text, filename] = [textOf(root, GRAPH), "trials/g.yaml"];
  const { report, patch } = await ask("validate", { text, filename });
  expect(errorsOf(report)).toEqual([]);
  write(root, { [filename]: text });
  gitApply(root, patch);
  expect((await ask("validate", { path: filename })).report).toMatchObject({ errors: [], warnings: [] });
});

test("a fix is sent once, and hints name tools, not flags", async () => {
  const { ask } = sharedAgent();
  const { errors } = (await ask("validate", { path: "drafts/three_slips.yaml" })).report;
  const consequences = errors.filter((error) => error.consequence_of);
  expect(consequences.length).toBeGreaterThan(0);
  for (const { fix, consequence_of } of consequences) {
    expect(fix).toBeUndefined();
    expect(errors.some((error) => error.code === consequence_of && error.fix)).toBe(true);
  }
  const text = `nodes: [{id: something-new, _unstable_deploy: {}}, {id: neural-locator}, {id: arm-driver, env: {AISLE_EMBODIMENT: so101}}]`;
  const hints = (await ask("validate", { text, filename: "g.yaml" })).report.errors.map(({ hint }) => hint).join("\n");
  expect(hints).toContain("`search_registry`");
  expect(hints).not.toMatch(/--\w|graphvet /);
  for (const { code } of listRules().filter(({ remedy }) => /--write-turn-plan|registry search/.test(remedy)))
    expect((await ask("explain", { code })).remedy).not.toMatch(/--\w|graphvet /);
});

test("a brief report keeps the patch and all that the agent must fix itself", async () => {
  const { ask } = sharedAgent();
  const text = `${textOf(TABLETOP, "drafts/three_slips.yaml")}  - {id: something-new}\n`;
  const [full, brief] = await Promise.all(
    [false, true].map((brief) => ask("validate", { text, filename: "drafts/g.yaml", brief })),
  );
  const causes = full.report.errors.filter((error) => !error.consequence_of);
  expect(brief).toMatchObject({ patch: full.patch, report: { ok: false } });
  expect(brief.report.errors.map(({ fixed_by_patch }) => fixed_by_patch)).toEqual(causes.map(({ fix }) => fix?.title));
  expect(brief.report.errors.at(-1)).toEqual(causes.find(({ node }) => node === "something-new"));
  const campaign = await ask("validate", {
    text: edit(CAMPAIGN, /"workers": \d+/, '"workers": 99'),
    filename: "c.json",
    brief: true,
  });
  expect(campaign.report.result.decisions).toMatchObject([{ rule_id: "VR005", outcome: "reject" }]);
});

test("a malformed request is answered, a malformed notification is not, and the server goes on", async () => {
  const server = spawn(process.execPath, [CLI, "mcp"], { cwd: folder() });
  onTestFinished(() => server.kill());
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "0" } };
  const messages = [
    { id: 1, method: "tools/list" },
    { jsonrpc: "2.0", id: "two" },
    { jsonrpc: "2.0", id: 3, method: "tools/call", params: "validate" },
    [{ jsonrpc: "2.0", id: 4, method: "ping" }],
    { method: "notifications/initialized" },
    { id: 9, result: {} },
    null,
    { jsonrpc: "2.0", id: 5, method: "initialize", params },
  ];
  server.stdin.write(`{"id": 0\n\n${messages.map((message) => JSON.stringify(message)).join("\r\n")}\n`);
  const answers = [];
  for await (const line of createInterface({ input: server.stdout })) {
    const { id, error } = JSON.parse(line);
    answers.push(`${id} ${error?.code}`);
    if (id === 5) server.stdin.end();
  }
  expect(answers).toEqual([
    "undefined -32700",
    "1 -32600",
    "two -32600",
    "3 -32600",
    "4 -32600",
    "undefined -32600",
    "5 undefined",
  ]);
  expect(server.exitCode ?? (await once(server, "exit"))[0]).toBe(0);
});
