// The programs that dora would not find if it started now.
import { derived, type Flow, type LocalProgram } from "../model";
import { absencesOf } from "../project/absence";
import { builtFor, mayWriteFiles, wholeBuildOf } from "../project/builds";
import { projectEnvironmentWith } from "./interpreter";
import { programFileOf } from "./program-file";

export interface AbsentProgram {
  readonly program: LocalProgram;
  /** Some `build` of the graph makes it, or may. */
  readonly awaitsBuild: boolean;
  /** An environment of the project that has this command, and that dora does not look in. */
  readonly inactive: string | undefined;
}

function awaitsBuild(program: LocalProgram, flow: Flow): boolean {
  if (absencesOf(flow).has(program)) return false;
  const whole = wholeBuildOf(flow);
  if (program.builds.length > 0 || builtFor(program, whole, flow) || mayWriteFiles(whole)) return true;
  return program.mayBeCommand && whole.alsoMakes.has("commands");
}

export const absentProgramsOf = derived((flow): AbsentProgram[] =>
  flow.localPrograms
    .filter((program) => !program.node.isRemote && programFileOf(program, flow) === undefined)
    .map((program) => ({
      program,
      awaitsBuild: awaitsBuild(program, flow),
      inactive: program.mayBeCommand ? projectEnvironmentWith(program.relative, program, flow) : undefined,
    })),
);
