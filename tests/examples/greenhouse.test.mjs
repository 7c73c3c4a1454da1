// The example project.
import { join } from "node:path";
import { expect, test } from "vitest";
import { validateFile, validateText } from "../../dist/index.mjs";
import { allCodesOf, HOME, textOf } from "../support/project.mjs";

const cwd = join(HOME, "examples", "greenhouse");
const withoutHeading = (text) => text.slice(text.indexOf("nodes:"));

/** The text after edits that each stay within one line. */
function edited(text, edits) {
  const lines = text.split("\n");
  for (const { line, column, end_column, text: replacement } of edits)
    lines[line - 1] = lines[line - 1].slice(0, column - 1) + replacement + lines[line - 1].slice(end_column - 1);
  return lines.join("\n");
}

test("its dataflow is clean, and all of it is checked", () => {
  const report = validateFile("dataflow.yml", { cwd });
  expect([allCodesOf(report), report.unchecked]).toEqual([[], undefined]);
});

test("its draft has seven mistakes, and each one's fix or first suggestion repairs it", () => {
  const draft = textOf(cwd, "draft.yml");
  const { warnings } = validateText(draft, "draft.yml", { cwd });
  expect(warnings.map(({ code, fix }) => [code, fix ? "fix" : "suggestion"])).toEqual([
    ["ENV_UNREAD", "fix"],
    ["BUILD_INVALID", "suggestion"],
    ["INPUT_UNHANDLED", "fix"],
    ["ENV_FILE_MISSING", "suggestion"],
    ["PATH_NOT_BUILT", "fix"],
    ["MESSAGE_MISMATCH", "suggestion"],
    ["OUTPUT_NEVER_SENT", "fix"],
  ]);
  const edits = warnings.flatMap(({ fix, suggestions }) => (fix ?? suggestions[0]).edits);
  expect(withoutHeading(edited(draft, edits))).toBe(withoutHeading(textOf(cwd, "dataflow.yml")));
});
