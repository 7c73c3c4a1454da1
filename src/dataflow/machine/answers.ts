// What each node's interpreter answered.
import { basename, dirname } from "node:path";
import { quoted } from "../../findings/wording";
import { isUnknown } from "../../project/unknown";
import { isInside } from "../../source/files";
import { memoize } from "../../source/memo";
import { IS_PYTHON_2, type PythonFacts } from "../../source/probes";
import { codeOf } from "../code/code";
import { canTalk, parseVersion } from "../dora/releases";
import { derived, type Flow } from "../model";
import { machineOf } from "./environments";
import { type AskedNode, askedNodesOf } from "./questions";

export interface PythonRun extends AskedNode {
  readonly facts: PythonFacts;
}

export const answeredNodesOf = derived((flow): (AskedNode & { readonly facts: PythonFacts | string })[] =>
  askedNodesOf(flow).map((node) => {
    const inquiry = node.inquiry.session.facts() === IS_PYTHON_2 && node.fallback ? node.fallback : node.inquiry;
    const facts = inquiry.session.facts();
    const python = inquiry === node.inquiry ? node.interpreter.python : inquiry.session.path;
    const isComplete = typeof facts === "string" || facts.executable;
    return { ...node, inquiry, facts: isComplete ? facts : { ...facts, executable: python } };
  }),
);

export const pythonRunsOf = derived((flow): PythonRun[] =>
  answeredNodesOf(flow).filter((node): node is PythonRun => typeof node.facts !== "string"),
);

/** The node as it would run in each other environment of the project. This starts their interpreters. */
export const inactiveRunsOf = memoize((run: PythonRun): PythonRun[] =>
  run.elsewhere.flatMap((inquiry) => {
    const facts = inquiry.session === run.inquiry.session ? undefined : inquiry.session.facts();
    return typeof facts === "object" && facts.prefix !== run.facts.prefix ? [{ ...run, facts, inquiry }] : [];
  }),
);

/** As a message names it. */
export function pythonName({ facts }: PythonRun, { setting }: Flow): string {
  return `${quoted(setting.files.nameOf(facts.executable))} (Python ${facts.version})`;
}

/** As a message names a file that the interpreter found. `PYTHONPATH` may hold a value from the dotenv file. */
export function foundFileName(path: string, { searchPath }: PythonRun, { setting }: Flow): string {
  const mayBeSecret = setting.dotenv.size > 0 && searchPath.slice(1).some((folder) => isInside(folder, path));
  return mayBeSecret ? `${quoted(basename(path))} on its \`PYTHONPATH\`` : quoted(setting.files.nameOf(path));
}

/** Nodes with the same key have the same packages. */
export const environmentKey = ({ facts }: PythonRun): string => `${facts.prefix}\0${facts.version}`;

/** `name` is in its normal form. */
export function installedVersion(name: string, { searchPath, facts }: PythonRun, flow: Flow): string | undefined {
  return machineOf(flow)
    .versionsIn([...searchPath, ...facts.searchPath], [name])
    .get(name);
}

export type DoraModule =
  | { readonly is: "dora-rs"; readonly version: string | undefined }
  /** `origin` is null for a bare folder. `distribution` is the stranger's that installed it, if one did. */
  | { readonly is: "other"; readonly origin: string | null; readonly distribution?: string | undefined };

/** Two unrelated distributions have a module called `dora`. */
const OTHER_DORAS = ["dora", "dora-search"];

/** What `import dora` gives. Nothing, where it finds no module. */
export function doraModuleOf(run: PythonRun, flow: Flow): DoraModule | undefined {
  const answer = run.inquiry.modules.get("dora")?.();
  if (answer?.is !== "found") return undefined;
  const { origin } = answer;
  if (!origin) return { is: "other", origin };
  const version = installedVersion("dora-rs", run, flow);
  const text = flow.setting.files.readStart(origin) ?? "";
  const folder = dirname(basename(origin).startsWith("__init__.") ? dirname(origin) : origin);
  const isInstalled = !run.searchPath.includes(folder) || machineOf(flow).versionsIn([folder], ["dora-rs"]).size > 0;
  // dora-rs's own package passes on the names of its compiled module.
  if (/^from \.dora import /m.test(text)) return { is: "dora-rs", version: isInstalled ? version : undefined };
  const distribution = isInstalled ? OTHER_DORAS.find((name) => installedVersion(name, run, flow)) : undefined;
  const isOverwritten = distribution !== undefined && !/\bNode\b/.test(text);
  return isInstalled && version && !isOverwritten ? { is: "dora-rs", version } : { is: "other", origin, distribution };
}

export interface DoraMismatch {
  readonly installed: string;
  /** The two could talk, but `dora run` demands its own version for an operator. */
  readonly isOnlyForOperators: boolean;
}

const spelling = (version: string): string => version.replace(/[-.]?rc[-.]?/, "rc");

/** Why the `dora` on PATH would refuse the node's dora-rs, if it would. */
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
