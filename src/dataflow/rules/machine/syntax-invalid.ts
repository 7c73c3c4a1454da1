// The machine's half of SYNTAX_INVALID: the file is valid in some Python, but not in this one.
import { quoted } from "../../../findings/wording";
import { groupBy } from "../../../graph/digraph";
import { environmentKey, pythonName, pythonRunsOf } from "../../machine/answers";
import { onProgram } from "../../rule";
import { forNodes, type MachineCheck, reportedFailures } from "./rule";

export const syntaxInvalidHere: MachineCheck = {
  code: "SYNTAX_INVALID",
  *check(flow, fromFiles) {
    const blamed = new Set(reportedFailures("SYNTAX_INVALID", fromFiles).map(({ file }) => file.path));
    const refusals = pythonRunsOf(flow).flatMap((run) =>
      (run.code?.startup.files ?? []).flatMap((file, index) => {
        const answer = run.inquiry.sources[index]?.();
        return answer?.is === "invalid" && !blamed.has(file.path) ? [{ run, file, answer }] : [];
      }),
    );
    for (const same of groupBy(refusals, ({ run, file }) => `${environmentKey(run)}\0${file.path}`).values()) {
      const [{ run, file, answer }] = same;
      const offset = file.offsetAt(answer.line, answer.column);
      const runs = same.map((each) => each.run);
      yield {
        ...onProgram(run.program),
        detail: `${pythonName(run, flow)} does not compile ${quoted(file.name)}, which ${forNodes(runs, "runs", "run")} at start: ${answer.message}`,
        hint: `Correct line ${answer.line} of ${quoted(file.name)}. If it is written for a newer Python, make the environment with that one.`,
        related: [{ message: answer.message, at: file.span(offset, offset) }],
      };
    }
  },
};
