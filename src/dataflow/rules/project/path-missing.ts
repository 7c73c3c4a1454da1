import { basename, dirname, isAbsolute } from "node:path";
import type { Remedy } from "../../../findings/rule";
import { names, quoted } from "../../../findings/wording";
import { ifKnown } from "../../../project/unknown";
import { relativePath, under, withSlashes } from "../../../source/files";
import { setFields } from "../../../source/restyle";
import type { Flow, LocalProgram } from "../../model";
import { absencesOf, isArgumentMissing } from "../../project/absence";
import { makerOfCommand } from "../../project/products";
import { launchOf, wrapperOf } from "../../project/wrapper";
import { commandLineRemedies, programFolderOf, relocations } from "../../remedies/paths";
import { changeWord, placeOf, wholeValue, wordIn } from "../../remedies/words";
import { type DataflowRule, type FlowFault, inNode } from "../../rule";
import { examplesIn, PLAIN } from "../../rule-examples";

/** The user may prefer to install it by hand, so this is only a suggestion. */
function installations({ node, part, at }: LocalProgram, flow: Flow): Remedy[] {
  const maker = ifKnown(makerOfCommand(at.text, flow));
  if (maker?.tool !== "python" && maker?.tool !== "cargo") return [];
  const folder = relativePath(node.workingFolder, maker.folder) || ".";
  const build = `${maker.tool === "python" ? "pip install -e" : "cargo install --path"} ${folder}`;
  return [{ title: `add ${quoted(`build: ${build}`)}`, edits: setFields(part.tree, [["build", build]]) }];
}

function remediesFor(program: LocalProgram, flow: Flow): Remedy[] {
  const { node, part, at, mayBeCommand } = program;
  if (part.runs === "shared-library") return [];
  const split = /\s/.test(at.text) ? commandLineRemedies(program, flow) : [];
  const installed =
    mayBeCommand && !program.isScript && program.builds.length === 0 ? installations(program, flow) : [];
  if (split.length + installed.length > 0) return [...split, ...installed];
  return relocations(wholeValue(at), { from: programFolderOf(node), kind: "file" }, flow);
}

function missingProgram(program: LocalProgram, flow: Flow): FlowFault {
  const { node, part, at, path } = program;
  const mayBeCommand = program.mayBeCommand && !program.isScript;
  const file = part.runs === "shared-library" ? withSlashes(`${dirname(at.text)}/${basename(path)}`) : at.text;
  const maker = program.builds.length > 0 ? "its `build` does not make it" : "nothing builds or fetches it";
  const start = isAbsolute(at.text) ? "" : ", which starts at this file's folder";
  const usual = `Correct the path${start}${mayBeCommand ? "; or install the command" : ""}; or add a \`build\` that makes it.`;
  return {
    ...inNode(node, at),
    detail: `there is no file${mayBeCommand ? " or command" : ""} ${quoted(file)}, and ${maker}`,
    hint: /\s|^~/.test(at.text)
      ? "`path` is one file name, with no `~`: put arguments in `args`, and a build command in `build`."
      : usual,
    remedies: () => remediesFor(program, flow),
  };
}

/** The script, or the folder after `--project` or `--directory`, that `args` name and that is not there. */
function missingArgument(program: LocalProgram, flow: Flow): FlowFault | undefined {
  const [args, launch] = [program.args, launchOf(program, flow)];
  if (!args || program.node.isRemote) return undefined;
  const lack = wrapperOf(program, flow)?.problem?.lack;
  const isFolder = lack?.kind === "python folder";
  if (!isFolder && (launch?.kind !== "script" || !launch.isSure)) return undefined;
  const from = isFolder || !launch ? program.node.workingFolder : launch.cwd;
  const text = isFolder ? lack.word : (launch?.word ?? "");
  if (text.includes("$") || !isArgumentMissing(isFolder ? lack.path : under(from, text), program, flow))
    return undefined;
  const word = wordIn(args, text);
  const start =
    from === program.node.workingFolder
      ? "the dataflow's folder, also in a module"
      : "the folder that the wrapper changes to";
  return {
    ...inNode(program.node, placeOf(word)),
    anchor: args,
    detail: `there is no ${isFolder ? "folder" : "script"} ${quoted(text)}, and nothing builds or fetches it`,
    hint: `Correct the ${isFolder ? "folder" : "script"}'s path. It starts at ${start}, and \`~\` is not expanded.`,
    remedies: () => relocations(word, { from, kind: isFolder ? "folder" : "file" }, flow),
  };
}

/** Cargo makes the program, but in the `target` folder of its own workspace. */
function misplacedTarget({ node, at }: LocalProgram, cargoPaths: readonly string[]): FlowFault {
  const paths = cargoPaths.slice(0, 4).map((path) => relativePath(programFolderOf(node), path));
  const evidence = paths.length === 1 ? "certain" : undefined;
  return {
    ...inNode(node, at),
    detail: `there is no file ${quoted(at.text)}: Cargo puts that program at ${names(paths, "or")}`,
    hint: "Write the path to the `target` folder of the package's workspace, from this file's folder.",
    remedies: () => paths.flatMap((path) => changeWord(wholeValue(at), path, evidence)),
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
  examples: examplesIn("plain", PLAIN, "nodes/viewer.py", "nodes/veiwer.py"),
  *check(flow) {
    for (const [program, absence] of absencesOf(flow)) {
      if (absence.kind !== "missing") continue;
      yield absence.cargoPaths ? misplacedTarget(program, absence.cargoPaths) : missingProgram(program, flow);
    }
    yield* flow.localPrograms.flatMap((program) => missingArgument(program, flow) ?? []);
    for (const program of flow.programs) {
      const { node, at, origin } = program;
      if (origin !== "variable") continue;
      if (flow.dora.has("pathVariableIsText")) {
        const detail = `${flow.dora.name} expands no variable in \`path\`, so it looks for a file with a \`$\` in its name`;
        yield { ...inNode(node, at), detail, hint: "Write the path out, relative to the dataflow." };
      }
      if (!flow.dora.has("checksPathBeforeExpanding") || program.builds.length > 0 || node.isRemote) continue;
      const detail =
        "`dora run` checks that a path exists before it expands the variable in it, so it refuses this one";
      yield { ...inNode(node, at), detail, hint: "Write the path out, relative to the dataflow, or add a `build`." };
    }
  },
};
