// Most tests run a command inside their own process. Here each command and flag gives the same from a real start.
import { expect, test } from "vitest";
import { runCli, spawnCli } from "../support/cli.mjs";
import { repository } from "../support/git.mjs";
import { CAMPAIGN, folder, TABLETOP } from "../support/project.mjs";

const FILES = {
  "campaigns/c.json": CAMPAIGN,
  "new.yml": "nodes: [{id: new, path: nodes/camera.py}]\n",
  "ci.toml": "dora = 1\n",
  ".env": "GAIN = 2\n",
  "hub/README.md": "",
  "graphs/turn_plans/expert_t0.json": "",
};

const COMMAND_LINES = [
  ["graphvet --version", 0],
  ["graphvet validate --help", 0],
  ["graphvet validate --format xml", 2],
  ["graphvet validate --input graphs/expert_t0.yaml --write-turn-plan --root . --config ci.toml --json", 0],
  ["graphvet validate drafts/three_slips.yaml --format patch --embodiment franka --allow-unproven --python python3", 1],
  ["graphvet validate new.yml --no-registry --deny-unchecked --verbose --dotenv .env --hub-index hub --no-cache", 1],
  ["graphvet validate new.yml --format sarif --dialect dataflow --dora 0 --strict --max-size 1KiB", 1],
  ["graphvet validate campaigns --format github --provider claude --workers 2 --require-existing-plan", 1],
  ["graphvet validate graphs --changed-since HEAD --quiet --stdin-filename unused.yml", 0],
  ["graphvet preflight campaigns --uv", 0],
  ["graphvet describe graphs/guard_only.yaml", 0],
  ["graphvet graph graphs/guard_only.yaml --format dot --clocks --output -", 0],
  ["graphvet explain CR012", 0],
  ["graphvet validate-fixtures campaigns", 0],
  ["graphvet registry init new.yml", 0],
  ["graphvet registry lint", 0],
  ["graphvet registry search --provides images --id camera --installed", 0],
  ["graphvet registry lock", 0],
  ["harness validate drafts/three_slips.yaml", 1],
];

test.each(COMMAND_LINES)("`%s` exits with %i, and prints the same in a process of its own", async (line, status) => {
  const [bin, ...args] = line.split(" ");
  const outcomeOf = async (run) => {
    const cwd = (args.includes("--changed-since") ? repository : folder)(FILES, { from: TABLETOP });
    const outcome = await run(args, { cwd, bin });
    return [outcome.status, outcome.stdout.replaceAll(cwd, ""), outcome.stderr.replaceAll(cwd, "")];
  };
  const spawned = await outcomeOf(spawnCli);
  expect(spawned[0]).toBe(status);
  expect(await outcomeOf(runCli)).toEqual(spawned);
});

test("those command lines have each command and each flag of the help", async () => {
  const namesUnder = async (...command) => {
    const { stdout } = await runCli([...command, "--help"]);
    const flags = Array.from(stdout.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)/gm), ([, flag]) => flag);
    const commands = /^Commands:\n(.*?)^ {2}help /ms.exec(stdout)?.[1].match(/(?<=^ {2})[\w-]+/gm) ?? [];
    const names = [...flags, ...commands];
    for (const name of commands) names.push(...(await namesUnder(...command, name)));
    return names;
  };
  const words = new Set(COMMAND_LINES.flatMap(([line]) => line.split(" ")));
  const others = (await namesUnder()).filter((name) => !words.has(name));
  // The tests of the servers and of the installed package start these.
  expect(others.sort()).toEqual(["--audit", "--clientProcessId", "--stdio", "demo", "lsp", "mcp"]);
});
