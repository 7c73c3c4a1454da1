import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { createValidator } from "../../dist/index.mjs";

export const HOME = join(import.meta.dirname, "..", "..");
export const TABLETOP = join(HOME, "examples", "tabletop");
export const FIXTURES = join(HOME, "tests", "fixtures");

export const textOf = (...path) => readFileSync(join(...path), "utf8");
/** An example graph without its turn plan, so that a test may change its wiring. */
export const example = (name) =>
  textOf(TABLETOP, "graphs", `${name}.yaml`).replace(/ {4}env:\n.*AISLE_TURN_PLAN.*\n/, "");
export const CAMPAIGN = textOf(HOME, "examples", "campaigns", "flaky_tests.json");

/** Replaces each `old` by the text after it. It throws on a miss, so that no test runs on an unchanged graph. */
export function edit(text, ...pairs) {
  let result = text;
  for (let index = 0; index < pairs.length; index += 2) {
    const changed = result.replace(pairs[index], () => pairs[index + 1]);
    if (changed === result) throw new Error(`nothing to replace for ${pairs[index]}`);
    result = changed;
  }
  return result;
}

/** A folder that lasts for one test. */
export function folder(files = {}, { from } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "graphvet test ")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  if (from) cpSync(from, root, { recursive: true });
  write(root, files);
  return root;
}

export const tabletop = (files) => folder(files, { from: TABLETOP });

export function write(root, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
}

const validators = new Map();

function validator(options) {
  const key = JSON.stringify(options);
  if (!validators.has(key)) validators.set(key, createValidator(options));
  return validators.get(key);
}

export const vetted = (text, options) =>
  validator({ cwd: TABLETOP, ...options }).validateText(text, "graphs/test.yaml");
export const plain = (text, options) =>
  validator({ cwd: join(FIXTURES, "projects", "plain"), noRegistry: true, ...options }).validateText(text, "test.yaml");

export const codesOf = (findings) => [...new Set(findings.map(({ code }) => code))].sort();
export const errorsOf = (report) => codesOf(report.errors);
export const allCodesOf = (report) => codesOf([...report.errors, ...report.warnings]);
export const findingOf = (report, code) => [...report.errors, ...report.warnings].find((each) => each.code === code);

export function gitApply(root, patch) {
  if (patch) execFileSync("git", ["apply"], { cwd: root, input: patch, stdio: "pipe" });
}

/** The text after one `--format patch | git apply`. */
export function patched(text, { name = "graphs/test.yaml", root = tabletop(), ...options } = {}) {
  write(root, { [name]: text });
  gitApply(root, createValidator({ cwd: root, ...options }).patch(name));
  return textOf(root, name);
}
