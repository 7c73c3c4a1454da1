import { basename, dirname, relative } from "node:path";
import { examplePair, type Remedy } from "../../../findings/rule";
import { quoted } from "../../../findings/wording";
import { isUnknown } from "../../../project/unknown";
import { under, withSlashes } from "../../../source/files";
import { setFields } from "../../../source/restyle";
import type { FlowFault } from "../../dora/notes";
import { type Flow, usesField } from "../../model";
import { buildsOf, type LocalProgram, localProgramsOf, programsOf } from "../../programs";
import { absencesOf, isScriptMissing } from "../../project/absence";
import { argsOf, launchedOf } from "../../project/arguments";
import { isRemote, workingFolderOf } from "../../project/location";
import { isScript, makerOfCommand } from "../../project/products";
import { commandLineRemedies, programFolderOf, relocations } from "../../remedies/paths";
import { placeOf, wholeValue, wordIn } from "../../remedies/words";
import { type DataflowRule, inNode } from "../../rule";
import { PLAIN } from "../../rule-examples";

/** The user may prefer to install it by hand, so this is only a suggestion. */
function installations({ node, part, at }: LocalProgram, flow: Flow): Remedy[] {
  const maker = makerOfCommand(at.text, flow);
  if (!maker || isUnknown(maker) || (maker.tool !== "python" && maker.tool !== "cargo")) return [];
  const folder = withSlashes(relative(workingFolderOf(node, flow), maker.folder)) || ".";
  const build = `${maker.tool === "python" ? "pip install -e" : "cargo install --path"} ${folder}`;
  return [{ title: `add ${quoted(`build: ${build}`)}`, edits: setFields(part.tree, [["build", build]]) }];
}

function remediesFor(program: LocalProgram, flow: Flow): Remedy[] {
  const { node, part, at, mayBeCommand } = program;
  if (part.runs === "shared-library") return [];
  const split = /\s/.test(at.text) ? commandLineRemedies(program, flow) : [];
  const installed =
    mayBeCommand && !isScript(program) && buildsOf(program).length === 0 ? installations(program, flow) : [];
  if (split.length + installed.length > 0) return [...split, ...installed];
  return relocations(wholeValue(at), { from: programFolderOf(node, flow), kind: "file" }, flow);
}

function missingProgram(program: LocalProgram, flow: Flow): FlowFault {
  const { node, part, at, path } = program;
  const mayBeCommand = program.mayBeCommand && !isScript(program);
  const file = part.runs === "shared-library" ? withSlashes(`${dirname(at.text)}/${basename(path)}`) : at.text;
  const maker = buildsOf(program).length > 0 ? "its `build` does not make it" : "nothing builds or fetches it";
  const usual = `Correct the path, which starts at this file's folder${mayBeCommand ? "; or install the command" : ""}; or add a \`build\` that makes it.`;
  return {
    ...inNode(node, at),
    detail: `there is no file${mayBeCommand ? " or command" : ""} ${quoted(file)}, and ${maker}`,
    hint: /\s|^~/.test(at.text)
      ? "`path` is one file name, with no `~`: put arguments in `args`, and a build command in `build`."
      : usual,
    remedies: () => remediesFor(program, flow),
  };
}

function missingScript(program: LocalProgram, flow: Flow): FlowFault | undefined {
  const [args, launched] = [argsOf(program), launchedOf(program)];
  if (!args || launched?.kind !== "script" || !launched.isSure || launched.word.includes("$")) return undefined;
  const from = workingFolderOf(program.node, flow);
  if (isRemote(program.node) || !isScriptMissing(under(from, launched.word), program, flow)) return undefined;
  const word = wordIn(args, launched.word);
  return {
    ...inNode(program.node, placeOf(word)),
    anchor: args,
    detail: `there is no script ${quoted(word.text)}, and nothing builds or fetches it`,
    hint: "Correct the script's path. It starts at the dataflow's folder, also in a module, and `~` is not expanded.",
    remedies: () => relocations(word, { from, kind: "file" }, flow),
  };
}

export const pathMissing: DataflowRule = {
  code: "PATH_MISSING",
  severity: "warning",
  stopsStart: true,
  needs: "plain mode",
  summary: "A node's program or script is not there, and nothing builds or fetches it",
  why: "dora looks for the program only at launch. With `dora start`, the graph then fails after its other nodes have started.",
  remedy: "Correct the path, which starts at the dataflow's folder; or install the command; or add a `build`.",
  examples: { ...examplePair(PLAIN, "nodes/viewer.py", "nodes/veiwer.py"), setup: { project: "plain" } },
  *check(flow) {
    for (const [program, { kind }] of absencesOf(flow)) if (kind === "missing") yield missingProgram(program, flow);
    for (const program of usesField(flow, "args") ? localProgramsOf(flow) : []) {
      const fault = missingScript(program, flow);
      if (fault) yield fault;
    }
    for (const program of programsOf(flow)) {
      const { node, at, origin } = program;
      if (origin !== "variable") continue;
      if (flow.dora.has("pathVariableIsText")) {
        const detail = `${flow.dora.name} expands no variable in \`path\`, so it looks for a file with a \`$\` in its name`;
        yield { ...inNode(node, at), detail, hint: "Write the path out, relative to the dataflow." };
      }
      if (!flow.dora.has("checksPathBeforeExpanding") || buildsOf(program).length > 0 || isRemote(node)) continue;
      const detail =
        "`dora run` checks that a path exists before it expands the variable in it, so it refuses this one";
      yield { ...inNode(node, at), detail, hint: "Write the path out, relative to the dataflow, or add a `build`." };
    }
  },
};
