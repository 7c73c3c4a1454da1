// The Python nodes whose dora-rs the `dora` on PATH would refuse.
import { isUnknown } from "../../project/unknown";
import { codeOf } from "../code/code";
import { canTalk, parseVersion } from "../dora/releases";
import type { Flow } from "../model";
import { doraModuleOf, type PythonRun } from "./answers";
import { machineOf } from "./environments";

export interface DoraMismatch {
  readonly installed: string;
  /** The two could talk, but `dora run` demands its own version for an operator. */
  readonly isOnlyForOperators: boolean;
}

const spelling = (version: string): string => version.replace(/[-.]?rc[-.]?/, "rc");

export function doraMismatchOf(run: PythonRun, flow: Flow): DoraMismatch | undefined {
  const { program, imports, interpreter } = run;
  const module = doraModuleOf(run, flow);
  const installed = module?.is === "dora-rs" ? module.version : undefined;
  const [api, cli] = [installed, machineOf(flow).dora?.version].map((text) => (text ? parseVersion(text) : undefined));
  const usesDora = imports.has("dora") || !isUnknown(codeOf(program.node, program.part, flow));
  if (!installed || !api || !cli || !usesDora) return undefined;
  if (!canTalk(api, cli)) return { installed, isOnlyForOperators: false };
  // That check asks the Python which dora finds by itself.
  const isChecked = program.part.runs === "python" && interpreter.chosenBy === "shell";
  return isChecked && spelling(installed) !== spelling(cli.text) ? { installed, isOnlyForOperators: true } : undefined;
}
