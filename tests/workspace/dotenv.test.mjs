import { expect, test } from "vitest";
import { validateFile } from "../../dist/index.mjs";
import { runCli } from "../support/cli.mjs";
import { allCodesOf, folder } from "../support/project.mjs";

const SECRET = "hunter2-secret";
const FILES = {
  "graphvet.toml": "",
  "flow.yml": "nodes:\n  - id: door\n    path: door.py\n    env: {URL: $DOOR_URL}\n",
  "door.py": 'import os\nfrom dora import Node\nkey = os.environ["DOOR_KEY"]\nNode().send_output("open", key)\n',
  "env/launch.env": `\uFEFF# DOOR_URL=old\r\nstray line\r\nexport DOOR_URL="${SECRET}"\r\nDOOR_KEY=\r\n`,
};
const codesWith = (files, options) =>
  allCodesOf(validateFile("flow.yml", { cwd: folder({ ...FILES, ...files }), ...options }));

test("the variables of a dotenv file count as set, from the option, the config or an override", () => {
  expect(codesWith({})).toEqual(["ENV_REQUIRED", "ENV_UNSET"]);
  expect(codesWith({}, { dotenv: "env/launch.env" })).toEqual([]);
  expect(codesWith({ "graphvet.toml": 'dotenv = "env/launch.env"' })).toEqual([]);
  expect(codesWith({ "graphvet.toml": '[[override]]\npaths = ["flow.yml"]\ndotenv = "env/launch.env"' })).toEqual([]);
  expect(codesWith({ a: "# DOOR_URL=1\nDOOR_KEY=1" }, { dotenv: "a" })).toEqual(["ENV_UNSET"]);
});

test("a dotenv file that cannot be read is a usage error", () => {
  expect(() => codesWith({}, { dotenv: "gone.env" })).toThrow("the dotenv file gone.env is not there");
  expect(() => codesWith({ a: Buffer.from([255, 254, 65]) }, { dotenv: "a" })).toThrow("UTF-8");
});

test("a value that decides a verdict counts, and none is printed", async () => {
  const names = ["DORA_HUB_CONFIG", "XDG_CACHE_HOME", "CARGO_TARGET_DIR", "DOOR_URL"];
  const cwd = folder({
    ...FILES,
    "flow.yml": `${FILES["flow.yml"]}  - {id: view, hub: example/viewer@^1}\n  - {id: say, path: shell, args: ls}\n`,
    ".env": `DORA_ALLOW_SHELL_NODES=true\n${names.map((name) => `${name}=/${SECRET}\n`).join("")}`,
  });
  for (const format of ["text", "json", "sarif"]) {
    const flags = ["--dotenv", ".env", "--deny-unchecked", "--verbose", "--format", format];
    const { stdout, stderr } = await runCli(["validate", "flow.yml", ...flags], { cwd });
    expect(stdout).toContain("NODE_UNCHECKED");
    expect(stdout + stderr).not.toContain(SECRET);
  }
  expect(allCodesOf(validateFile("flow.yml", { cwd, dotenv: ".env" }))).toEqual(["ENV_REQUIRED"]);
});
