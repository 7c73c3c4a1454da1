// Rules only read, so their order decides nothing but which finding is called the cause.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { seeded } from "../../../bench/random.mjs";
import { internals } from "../../support/internals.mjs";
import { FIXTURES, TABLETOP, textOf } from "../../support/project.mjs";

const { inspect, nodeHost, Workspace, DATAFLOW_RULES, CAMPAIGN_RULES } = internals;

function faultsIn(folder, optionsFor) {
  const workspaces = new Map();
  return readdirSync(folder).flatMap((name) => {
    if (!/\.(yaml|json)$/.test(name)) return [];
    const options = optionsFor(textOf(folder, name));
    const key = JSON.stringify(options);
    if (!workspaces.has(key)) workspaces.set(key, new Workspace(nodeHost(FIXTURES), options));
    const { faults } = inspect(workspaces.get(key), join(folder, name)).examined;
    return faults.map(({ code, severity, at, detail }) => `${name} ${code} ${severity} ${at.start} ${detail}`).sort();
  });
}

function dataflowOptions(text) {
  const project = /# project: (.*)/.exec(text)?.[1];
  return project && project !== "flawed"
    ? { noRegistry: true }
    : { root: project ? join(FIXTURES, "projects", project) : TABLETOP };
}

test.each([
  ["dataflow", DATAFLOW_RULES, "graphs/bad", dataflowOptions],
  ["campaign", CAMPAIGN_RULES, "campaigns/rules", () => ({ noRegistry: true })],
])("shuffling the %s rules changes no finding", (_, rules, folder, optionsFor) => {
  const expected = faultsIn(join(FIXTURES, folder), optionsFor);
  expect(expected.length).toBeGreaterThan(10);
  const order = [...rules];
  onTestFinished(() => void rules.splice(0, rules.length, ...order));
  const { below } = seeded(11);
  for (const reorder of [() => rules.reverse(), () => rules.sort(() => below(3) - 1)]) {
    reorder();
    expect(faultsIn(join(FIXTURES, folder), optionsFor)).toEqual(expected);
  }
});
