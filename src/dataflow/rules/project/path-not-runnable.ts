import { join, resolve } from "node:path";
import type { Remedy } from "../../../findings/rule";
import { quoted } from "../../../findings/wording";
import type { Flow, LocalProgram } from "../../model";
import { buildOf, builtFor, mayWriteFiles, wholeBuildOf } from "../../project/builds";
import { spellingOf } from "../../remedies/paths";
import { changeWord, wholeValue } from "../../remedies/words";
import { type DataflowRule, type FlowFault, inNode } from "../../rule";
import { examplesIn, PLAIN } from "../../rule-examples";

/** The programs that the node's build makes from the folder that its path names. */
function productsOfFolder(program: LocalProgram, flow: Flow): Remedy[] {
  const built = buildOf(program, flow).steps.flatMap((step) => step.built ?? []);
  const paths = built
    .filter(({ product }) => product.folder === resolve(program.path) && !product.isLibrary)
    .flatMap((each) => spellingOf(each, program.node) ?? []);
  return paths.slice(0, 4).flatMap((path) => changeWord(wholeValue(program.at), path, "certain"));
}

function folderFault(program: LocalProgram, flow: Flow): FlowFault | undefined {
  const { node, at, path, mayBeCommand, relative } = program;
  // `dora run --uv` hands the path to `uv run`, which runs a folder that has this file.
  if (flow.setting.files.kind(join(path, "__main__.py"))) return undefined;
  const isCommand = mayBeCommand && (wholeBuildOf(flow).byName.has(relative) || flow.setting.hasCommand(relative));
  if (isCommand) {
    return {
      ...inNode(node, at),
      detail: `the folder ${quoted(at.text)} hides the command of that name, because dora looks beside the dataflow first`,
      hint: "Rename or move the folder or the dataflow, or give the command's full path.",
    };
  }
  return {
    ...inNode(node, at),
    detail: `${quoted(at.text)} is a folder, which dora cannot run`,
    hint: "Name the script or the program itself.",
    remedies: () => productsOfFolder(program, flow),
  };
}

function lacksRunBit(program: LocalProgram, flow: Flow): boolean {
  const { files, platform } = flow.setting;
  if (platform === "win32" || program.isScript || files.isExecutable(program.path)) return false;
  return !mayWriteFiles(wholeBuildOf(flow)) && !builtFor(program, wholeBuildOf(flow), flow)?.path;
}

function allowsShell({ setting }: Flow): boolean {
  const name = "DORA_ALLOW_SHELL_NODES";
  return setting.variable(name) === "true" || setting.dotenv.get(name) === "true";
}

export const pathNotRunnable: DataflowRule = {
  code: "PATH_NOT_RUNNABLE",
  severity: "warning",
  stopsStart: true,
  summary: "A node's `path` is there, but dora cannot start it",
  why:
    "dora accepts anything that exists at the path, even a folder, and looks there before it looks for a command. " +
    "It runs only `.py` files through Python, and starts `shell` nodes only when it is told to allow them.",
  remedy: "Name the program and not its folder, run `chmod +x` on it, or allow shell nodes.",
  examples: examplesIn("plain", PLAIN, "nodes/viewer.py", "nodes"),
  *check(flow) {
    const { files } = flow.setting;
    for (const program of flow.programs) {
      const { node, part, at } = program;
      if (part.runs !== "path" || node.isRemote) continue;
      if (program.origin === "shell" && flow.dora.has("shellNeedsOptIn") && !allowsShell(flow)) {
        yield {
          ...inNode(node, at),
          detail: "dora refuses to start a `shell` node unless it is told to allow them",
          hint: "Start dora with `--allow-shell-nodes`, or set DORA_ALLOW_SHELL_NODES=true where dora and this check run. The node's `env` does not count.",
        };
      }
      if (program.origin !== "file") continue;
      const kind = files.kind(program.path);
      const fault = kind === "folder" && folderFault(program, flow);
      if (fault) yield fault;
      if (kind !== "file" || !lacksRunBit(program, flow)) continue;
      yield {
        ...inNode(node, at),
        detail: `${quoted(program.at.text)} is not executable, and dora starts every file but a \`.py\` one as a program`,
        hint: "Run `chmod +x` on it; or make its interpreter the `path`, and name the file in `args`.",
      };
    }
  },
};
