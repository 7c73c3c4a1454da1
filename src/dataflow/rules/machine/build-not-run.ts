import { names } from "../../../findings/wording";
import { absentProgramsOf } from "../../machine/absent-programs";
import { activateCommand, buildCommand, pasted } from "../../machine/commands";
import { pythonChoicesOf } from "../../machine/interpreter";
import { onProgram } from "../../rule";
import { BUILT, examplesIn, PLAIN } from "../../rule-examples";
import { forNodes, type MachineRule } from "./rule";

export const buildNotRun: MachineRule = {
  code: "BUILD_NOT_RUN",
  severity: "warning",
  summary: "The program or the environment that a node's `build` makes is not there yet",
  why: "`dora start` builds nothing, so the launch fails when it comes to this node, after the others have started.",
  remedy: "Run `dora build` on the graph, with `--uv` if you launch with it.",
  examples: examplesIn("plain", PLAIN, "path: nodes/viewer.py", BUILT),
  *check(flow) {
    const absent = absentProgramsOf(flow).filter(({ awaitsBuild }) => awaitsBuild);
    const lacks = new Map(absent.map(({ program }) => [program, program.at.text]));
    for (const [program, choice] of pythonChoicesOf(flow))
      if (choice.is === "unbuilt") lacks.set(program, flow.setting.files.nameOf(choice.environment));
    const waiting = flow.localPrograms.flatMap((program) => (lacks.has(program) ? { program } : []));
    const first = waiting[0]?.program;
    if (!first) return;
    const things = new Set(lacks.values());
    const inactive = absent[0]?.inactive;
    const isOnlyInactive = inactive && absent.filter((each) => each.inactive === inactive).length === lacks.size;
    const build = pasted(buildCommand(flow));
    yield {
      ...onProgram(first),
      detail: `${forNodes(waiting, "needs", "need")} ${names(things)}, which the build has not made${isOnlyInactive ? " in the active environment" : " yet"}`,
      hint: isOnlyInactive
        ? `It is in an environment that is not active. Run ${pasted(activateCommand(inactive, flow))}; or run ${build} to install it here too.`
        : `Run ${build}.`,
      related: first.builds.map((at) => ({ message: "the build", at })),
    };
  },
};
