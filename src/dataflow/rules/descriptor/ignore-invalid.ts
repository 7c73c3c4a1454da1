import { nearNames } from "../../../findings/near-names";
import { asRespelling, type RuleDoc } from "../../../findings/rule";
import { quoted } from "../../../findings/wording";
import { replace } from "../../../source/edits";
import { ignoreCommentsIn } from "../../ignore-comments";
import { graphFilesOf } from "../../model";
import type { DataflowRule } from "../../rule";
import { examplesIn, PLAIN } from "../../rule-examples";

const EXAMPLE = PLAIN.replace("nodes/viewer.py", "build/viewer  # graphvet: ignore PATH_MISSING");

/** `allRules` is a function because the list holds this rule too. */
export const ignoreInvalid = (allRules: () => readonly RuleDoc[]): DataflowRule => ({
  code: "IGNORE_INVALID",
  severity: "warning",
  summary: "A `# graphvet: ignore` comment names an error, or no rule",
  why:
    "The comment silences the warnings that it names, on its own line or, when it stands alone, on the next. It " +
    "does so in plain mode only, and no error can be turned off. A comment with any other code has no effect.",
  remedy: "Name a warning by its code, or remove the comment.",
  examples: examplesIn("plain", EXAMPLE, "PATH_MISSING", "PATH_MISING"),
  *check(flow) {
    const comments = [...graphFilesOf(flow)].flatMap(ignoreCommentsIn);
    if (comments.length === 0) return;
    const severities = new Map(allRules().map(({ code, severity }) => [code, severity]));
    const warnings = [...severities.keys()].filter((code) => severities.get(code) === "warning");
    for (const { at, codes } of comments) {
      const subject = { node: at.file.name };
      if (codes.length === 0) {
        const hint = "Name each warning to silence, as in `# graphvet: ignore PATH_MISSING, ENV_UNSET`.";
        yield { subject, at, detail: "this comment names no warning, so it silences nothing", hint };
      }
      for (const code of codes) {
        const name = quoted(code.text);
        if (severities.get(code.text) === "error") {
          const hint = "Fix the error, and remove its code from the comment.";
          yield { subject, at: code, detail: `${name} is an error, and no error can be turned off`, hint };
        } else if (!severities.has(code.text)) {
          const near = (): string[] => nearNames(code.text, warnings);
          yield {
            subject,
            at: code,
            detail: `no dataflow rule has the code ${name}`,
            hint: `Correct the code, or remove it. For a list of the warnings, use ${flow.setting.commands.explain()}.`,
            near,
            remedies: () =>
              near().map((text) =>
                asRespelling({ title: `change ${name} to ${quoted(text)}`, edits: [replace(code, text)] }),
              ),
          };
        }
      }
    }
  },
});
