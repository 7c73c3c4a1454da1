// The example project.
import { join } from "node:path";
import { expect, test } from "vitest";
import { allCodesOf, folder, gitApply, HOME, run, textOf } from "../support/project.mjs";

const example = join(HOME, "examples", "greenhouse");
const validate = (cwd, ...args) => run(["validate", ...args], { cwd });
const withoutHeading = (text) => text.slice(text.indexOf("nodes:"));

test("its dataflow is clean, and all of it is checked", () => {
  const report = validate(example, "dataflow.yml", "--json").json();
  expect([allCodesOf(report), report.unchecked]).toEqual([[], undefined]);
});

test("its draft has six mistakes, and one patch repairs them all", () => {
  expect(allCodesOf(validate(example, "draft.yml", "--json").json())).toEqual([
    "BUILD_INVALID",
    "ENV_FILE_MISSING",
    "ENV_UNREAD",
    "INPUT_UNHANDLED",
    "OUTPUT_NEVER_SENT",
    "PATH_NOT_BUILT",
  ]);
  const copy = folder({}, { from: example });
  gitApply(copy, validate(copy, "draft.yml", "--format", "patch").stdout);
  expect(withoutHeading(textOf(copy, "draft.yml"))).toBe(withoutHeading(textOf(example, "dataflow.yml")));
});
