import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { spawnCli } from "../support/cli.mjs";
import { flowOf, nodeWith, oneScript, PYTHON } from "../support/machine.mjs";
import { textOf, write } from "../support/project.mjs";
import { breaches, schema } from "../support/schemas.mjs";

const runOn = ({ root, env }, ...args) => spawnCli(args, { cwd: root, env });

test("the text report opens with what was found, and the JSON fits its schema", () => {
  const machine = oneScript("import yaml");
  const { status, stdout } = runOn(machine, "preflight", "flow.yml");
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /^dora +1\.0\.0 +\S.*dora\nPython +3\.[\d.]+ +\.venv\/bin\/python, for pump\n\nerror\[PACKAGE_MISSING\]/,
  );
  expect(breaches(schema("report"), runOn(machine, "preflight", "flow.yml", "--json").json())).toEqual([]);
});

test("the text report says why a node is unchecked", () => {
  const machine = oneScript();
  machine.tool("dora", "exit 3");
  expect(runOn(machine, "preflight", "flow.yml").stdout).toContain(
    "unchecked: whether pump would start: `dora --version` failed (exit status 3)\n",
  );
});

test("a run starts dora and each interpreter once, and `validate` starts neither", () => {
  const machine = oneScript();
  write(machine.root, {
    log: "",
    "second.yml": flowOf({ a: "path: a.py", b: "path: pump.py" }),
    "a.py": nodeWith("import json"),
  });
  rmSync(join(machine.root, ".venv/bin/python"));
  machine.tool("python", `echo python >> log; exec '${PYTHON}' "$@"`);
  machine.tool("dora", 'echo "dora $*" >> log; echo dora-cli 1.0.0');
  expect(
    runOn(machine, "validate", "--json")
      .reports()
      .map((report) => "machine" in report),
  ).toEqual([false, false]);
  expect(textOf(machine.root, "log")).toBe("");
  expect(runOn(machine, "preflight", "--json").reports()).toHaveLength(2);
  expect(textOf(machine.root, "log")).toBe("dora --version\npython\n");
});
