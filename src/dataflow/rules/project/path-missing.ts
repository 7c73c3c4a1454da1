import { basename, dirname, join } from "node:path";
import { nearNames } from "../../../findings/near-names";
import { examplePair } from "../../../findings/rule";
import { quoted } from "../../../findings/wording";
import { respellings } from "../../dora/shapes";
import type { Flow } from "../../model";
import { buildsOf, deployField, type LocalProgram, localProgramsOf, programsOf } from "../../programs";
import { type DataflowRule, inNode } from "../../rule";
import { PLAIN } from "../../rule-examples";

function isThere({ path, relativePath, mayBeCommand }: LocalProgram, { setting, folder }: Flow): boolean {
  if (setting.files.kind(path) ?? (setting.platform === "win32" && setting.files.kind(`${path}.exe`))) return true;
  // dora also asks uv, which looks in the project's `.venv`.
  return (
    mayBeCommand &&
    (setting.hasCommand(relativePath) || !!setting.files.kind(join(folder, ".venv", "bin", relativePath)))
  );
}

export const pathMissing: DataflowRule = {
  code: "PATH_MISSING",
  severity: "warning",
  needs: "plain mode",
  summary: "A node's program is not there, and nothing builds or fetches it",
  why: "`dora validate` does not look, so the graph fails only when it is launched, after its other nodes have started.",
  remedy: "Correct the path, which starts at the dataflow's folder; or install the command; or add a `build`.",
  examples: { ...examplePair(PLAIN, "nodes/viewer.py", "nodes/veiwer.py"), setup: { project: "plain" } },
  *check(flow) {
    const built = new Set(
      localProgramsOf(flow).flatMap((program) => (buildsOf(program).length > 0 ? [program.path] : [])),
    );
    for (const program of programsOf(flow)) {
      const { node, at } = program;
      if (buildsOf(program).length > 0 || deployField(node, "machine")) continue;
      if (program.origin === "variable" && flow.setting.dora === 1) {
        const detail =
          "`dora run` checks that a path exists before it expands the variable in it, so it refuses this one";
        yield { ...inNode(node, at), detail, hint: "Write the path out, relative to the dataflow, or add a `build`." };
      }
      if (program.origin !== "file" || built.has(program.path) || isThere(program, flow)) continue;
      const { text } = program.at;
      const siblings = () => nearNames(basename(text), flow.setting.files.list(dirname(program.path)));
      const usual = `Correct the path, which starts at this file's folder${program.mayBeCommand ? "; or install the command" : ""}; or add a \`build\` that makes it.`;
      yield {
        ...inNode(node, at),
        detail: `there is no file${program.mayBeCommand ? " or command" : ""} ${quoted(text)}, and nothing builds or fetches it`,
        hint: /\s|^~/.test(text) ? "`path` is one file name, with no `~`: put arguments in `args`." : usual,
        remedies: () =>
          respellings(
            program.at,
            siblings().map((name) => text.slice(0, -basename(text).length) + name),
          ),
      };
    }
  },
};
