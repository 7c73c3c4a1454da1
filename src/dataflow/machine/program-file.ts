// The file that dora would start for a node's `path`, here and now.
import { quoted } from "../../findings/wording";
import { isUnknown, type Unknown } from "../../project/unknown";
import type { Flow, LocalProgram } from "../model";
import { commandIn, machineOf, uvOf, uvRunEnvironment } from "./environments";
import { environmentFromDotenv } from "./variables";

/** Older versions ask uv too, but drop its answer, so there only `--uv` brings in uv's environment. */
function folderForUv({ node }: LocalProgram, flow: Flow): string | undefined {
  const { usesUv } = machineOf(flow);
  if (flow.dora.has("takesCommandsFromUv")) return usesUv || uvOf(flow) ? flow.setting.cwd : undefined;
  return usesUv ? node.workingFolder : undefined;
}

/** Nothing, when it is not there. */
export function programFileOf(program: LocalProgram, flow: Flow): string | Unknown | undefined {
  const { files, platform } = flow.setting;
  const { path, relative: name, mayBeCommand, node } = program;
  const local = [path, ...(platform === "win32" ? [`${path}.exe`] : [])].find((each) => files.kind(each));
  if (local || !mayBeCommand) return local;
  const folder = folderForUv(program, flow);
  const environment = folder ? (environmentFromDotenv(flow) ?? uvRunEnvironment(folder, flow)) : undefined;
  if (environment && isUnknown(environment)) return environment;
  const file =
    (environment && commandIn(environment.python, name, flow)) ?? machineOf(flow).findCommand(name, node.workingFolder);
  const mayComeLater = environment?.manager && uvOf(flow) && program.builds.length === 0;
  return file ?? (mayComeLater ? { reason: `uv may install ${quoted(name)} when dora starts` } : undefined);
}
