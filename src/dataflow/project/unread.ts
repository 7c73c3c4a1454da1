// Why a node's code was not found, and what would help.
import { basename } from "node:path";
import { quoted } from "../../findings/wording";
import { isAbsent, isInSubmodule } from "../../project/folders";
import { isLauncher } from "../../project/python/command-line";
import type { Unknown } from "../../project/unknown";
import type { Flow, LocalProgram, OtherProgram } from "../model";
import { type Build, buildOf, mayBeInstalled, wholeBuildOf } from "./builds";
import { launchOf, wrapperOf } from "./wrapper";

export const NO_FILES: Record<OtherProgram["origin"], Unknown> = {
  git: { reason: "its code is in another git repository; as a submodule with a local `path`, it would be read" },
  hub: {
    reason:
      "its code is in a hub package, of which only the contract can be checked; a copy in the project, named by `path`, would be read",
  },
  url: { reason: "its program is downloaded; a copy in the project would be read" },
  shell: { reason: "it is a shell command; name the program in `path`, and its arguments in `args`" },
  dynamic: { reason: "it is started by hand (`path: dynamic`)" },
  variable: { reason: "its path holds a variable; write it out, from the dataflow's folder" },
  ros2: { reason: "it is dora's own bridge to ROS 2, which has no code in the project" },
};

/** For a script or a program that is not there. */
export function absentFile(path: string, written: string, program: LocalProgram, flow: Flow): Unknown {
  const name = quoted(written);
  if (isInSubmodule(path, flow.project))
    return { reason: `${name} would lie in a git submodule; check that out with \`git submodule update --init\`` };
  if (flow.setting.files.kind(path)) return { reason: `${name} is no file; name the script or the program itself` };
  if (program.node.isRemote)
    return { reason: `${name} was not found on this machine; check the graph where the node runs` };
  return { reason: `${name} was not found; correct the path, or check the graph after it is built` };
}

/** To build a compiled program first would not help, since only its sources are read. */
function unbuiltProgram(program: LocalProgram, flow: Flow): Unknown {
  const { path, at, node } = program;
  const kind = flow.setting.files.kind(path);
  if (/\s/.test(at.text) && !kind)
    return {
      reason: `${quoted(at.text)} is a command line; name the program in \`path\`, and its arguments in \`args\``,
    };
  if (kind !== "file" && (kind || node.isRemote || isInSubmodule(path, flow.project)))
    return absentFile(path, at.text, program, flow);
  const help = `${kind ? "" : "correct the path, or "}add a \`build\` that names its sources`;
  return { reason: `no Cargo or CMake file of the project was found to make ${quoted(at.text)}; ${help}` };
}

function fromBuild(program: LocalProgram, flow: Flow): Unknown | undefined {
  const { steps } = buildOf(program, flow);
  const lack = steps.flatMap((step) => step.lacks ?? []).find(({ word }) => word !== "");
  if (lack && isInSubmodule(lack.path, flow.project)) return absentFile(lack.path, lack.word, program, flow);
  if (lack)
    return {
      reason: `its \`build\` ${lack.known || isAbsent(lack.path, flow.setting.files) ? "does not find" : "is refused at"} ${quoted(lack.word)}; correct that line, or fetch what it needs before the check`,
    };
  return steps.find((step) => step.gap)?.gap;
}

const usesIndex = ({ fromIndex, requirementFiles, packages }: Build): boolean =>
  fromIndex.length > 0 || requirementFiles.length > 0 || packages.some(({ tool }) => tool === "python");

function unknownCommand(name: string, flow: Flow): Unknown {
  const origin = usesIndex(wholeBuildOf(flow))
    ? "may come from a package index"
    : "is declared by no package that was read";
  if (flow.setting.hasCommand(name))
    return {
      reason: `${quoted(name)} is an installed program whose sources were not found; build it from the project in \`build\``,
    };
  return {
    reason: `the command ${quoted(name)} ${origin}, and is not installed here; install it, or name its environment with ${flow.setting.commands.option("--python")}`,
  };
}

/** For a program that no package, script or module explains. */
export function whyUnread(program: LocalProgram, flow: Flow): Unknown {
  const { path, at, part } = program;
  const { files } = flow.setting;
  const name = quoted(at.text);
  if (part.runs === "wasm")
    return { reason: "it is a WebAssembly module, which is not read; a Python operator or a shared library would be" };
  const launch = launchOf(program, flow);
  const problem = wrapperOf(program, flow)?.problem;
  if (problem) return problem;
  if (launch?.kind === "command") return fromBuild(program, flow) ?? unknownCommand(launch.word, flow);
  if (isLauncher(basename(path))) {
    return {
      reason: `what ${name} starts is not followed; name the node's own program in \`path\`, or a Python script or module in \`args\``,
    };
  }
  if (files.kind(path) === "file" && files.readStart(path)?.startsWith("#!"))
    return { reason: `${name} is a script that is not Python; name the program that it starts in \`path\`` };
  const unexplained = fromBuild(program, flow);
  if (unexplained) return unexplained;
  if (mayBeInstalled(program) && !files.kind(path) && !/\s/.test(at.text)) return unknownCommand(basename(path), flow);
  return unbuiltProgram(program, flow);
}
