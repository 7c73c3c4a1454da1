// Whether a path through Cargo's `target` folder must be exact.
import { join, resolve } from "node:path";
import { isAbsent } from "../../project/folders";
import { derived, envOf, type Flow, type LocalProgram } from "../model";
import { packages } from "./location";

const MOVING_VARIABLES = ["CARGO_TARGET_DIR", "CARGO_BUILD_TARGET_DIR", "CARGO_BUILD_TARGET"];

/** One node may build what another runs, so any node's `env` counts. */
const environmentMovesTargets = derived(({ nodes, setting }) => {
  const isInGraph = (name: string): boolean => nodes.some((node) => envOf(node, name));
  const hasOtherHome = isInGraph("CARGO_HOME") || setting.dotenv.has("CARGO_HOME");
  return hasOtherHome || MOVING_VARIABLES.some((name) => setting.variable(name) !== undefined || isInGraph(name));
});

/** Whether the project or the environment may send Cargo's results to another folder than the usual one. */
export function mayMoveTargets({ node }: LocalProgram, flow: Flow): boolean {
  if (environmentMovesTargets(flow)) return true;
  const { variable, files, cwd } = flow.setting;
  const user = variable("HOME") ?? variable("USERPROFILE");
  const home = variable("CARGO_HOME") ?? (user && join(user, ".cargo"));
  return packages().configMovesTargets(node.workingFolder, home && resolve(cwd, home), files);
}

/** A folder of another name, or a link, shows that the author moves it in a way that the files do not tell. */
export function needsExactTargetPath(program: LocalProgram, flow: Flow): boolean {
  const isThroughTarget = /(^|[\\/])target[\\/]/.test(program.relative);
  return isThroughTarget && isAbsent(resolve(program.path), flow.setting.files) && !mayMoveTargets(program, flow);
}
