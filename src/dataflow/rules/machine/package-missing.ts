import { names, quoted } from "../../../findings/wording";
import { groupBy } from "../../../graph/digraph";
import { doraModuleOf, environmentKey, foundFileName, pythonName } from "../../machine/answers";
import { installHintFor } from "../../machine/install-hints";
import { type MissingModule, missingModulesOf } from "../../machine/missing-modules";
import type { Flow } from "../../model";
import { lineOf, onProgram } from "../../rule";
import { examplesIn, PLAIN } from "../../rule-examples";
import { type FromFiles, forNodes, type MachineRule, reportedFailures } from "./rule";

const MOST_RELATED = 8;

/** Leaves out what IMPORT_INVALID or ENTRY_MISSING already blames on the code. */
function withoutFaultsOfCode(missing: readonly MissingModule[], fromFiles: FromFiles): MissingModule[] {
  const lines = new Set(reportedFailures("IMPORT_INVALID", fromFiles).map(lineOf));
  const nodes = new Set(fromFiles.filter(({ code }) => code === "ENTRY_MISSING").map(({ subject }) => subject.node));
  return missing.filter(({ run, name, at }) =>
    at ? !lines.has(lineOf(at)) : name === "dora" || !nodes.has(run.program.node.id),
  );
}

function problemOf({ run }: MissingModule, modules: ReadonlySet<string>, flow: Flow): string {
  const dora = modules.size === 1 && modules.has("dora") ? doraModuleOf(run, flow) : undefined;
  const python = pythonName(run, flow);
  if (dora?.is !== "other" || !dora.origin) return `${python} does not have ${modules.size > 1 ? "them" : "it"}`;
  const owner = dora.distribution && `from the unrelated distribution ${quoted(dora.distribution)}`;
  return `in ${python} that module comes ${owner || `from ${foundFileName(dora.origin, run, flow)}`}, not from dora-rs`;
}

export const packageMissing: MachineRule = {
  code: "PACKAGE_MISSING",
  severity: "warning",
  summary: "A node's Python does not have a module that the node imports at start",
  why:
    "The node ends with an import error before it connects, and dora then stops the other nodes too. The usual " +
    "causes are an environment that is not active and a build that has not run. The module `dora` must be the one " +
    "from dora-rs: the distribution called `dora` is unrelated.",
  remedy: "Run the command in the hint. It activates the environment, runs the build, or installs the distribution.",
  examples: examplesIn("plain", PLAIN, "path: nodes/viewer.py", "path: python\n    args: -m frame_viewer"),
  *check(flow, fromFiles) {
    const all = withoutFaultsOfCode(missingModulesOf(flow), fromFiles).map((missing) => ({
      ...missing,
      hint: installHintFor(missing, flow),
    }));
    for (const same of groupBy(all, ({ run, hint }) => `${environmentKey(run)}\0${hint}`).values()) {
      const [first] = same;
      const modules = new Set(same.map(({ dotted }) => dotted));
      const runs = same.map(({ run }) => run);
      const places = [...groupBy(same, ({ dotted }) => dotted)].flatMap(([name, imports]) => {
        const at = imports.find((each) => each.at)?.at;
        return at ? { message: `imports ${quoted(name)}`, at } : [];
      });
      yield {
        ...onProgram(first.run.program),
        detail: `${forNodes(runs, "imports", "import")} ${names(modules)} at start, but ${problemOf(first, modules, flow)}`,
        hint: first.hint,
        related: places.slice(0, MOST_RELATED),
      };
    }
  },
};
