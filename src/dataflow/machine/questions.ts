// What to ask each node's interpreter. Nothing is started here, so one start can answer for all nodes.
import { dirname } from "node:path";
import type { CompileAnswer, ModuleAnswer } from "../../source/probes";
import { derived, type Flow, type LocalProgram } from "../model";
import { startFolderOf } from "../project/wrapper";
import { type PythonNode, pythonNodesOf } from "../start/python-nodes";
import type { PythonSession } from "../this-machine";
import { machineOf, pythonIn } from "./environments";
import { type NeededModule, neededModulesOf } from "./imports";
import { pythonPathHere } from "./installed-code";
import { type Interpreter, projectEnvironments, pythonChoicesOf } from "./interpreter";
import { variableOf } from "./variables";

/** These move an interpreter's own folders. `PYTHONPATH` is part of each question instead. */
const LOCATION_VARIABLES = ["PYTHONHOME", "PYTHONNOUSERSITE", "PYTHONUSERBASE", "PYTHONPLATLIBDIR"];

/** One node's questions to one interpreter. */
export interface Inquiry {
  readonly session: PythonSession;
  readonly modules: ReadonlyMap<string, () => ModuleAnswer | undefined>;
  /** In the order of the files that run at start. */
  readonly sources: readonly (() => CompileAnswer | undefined)[];
}

export interface AskedNode {
  readonly program: LocalProgram;
  readonly interpreter: Interpreter;
  /** None when its code was not found. */
  readonly code: PythonNode | undefined;
  readonly imports: ReadonlyMap<string, NeededModule>;
  /** Its folders ahead of the interpreter's own. */
  readonly searchPath: readonly string[];
  readonly inquiry: Inquiry;
  readonly fallback: Inquiry | undefined;
  /** The same modules, asked of each environment of the project. */
  readonly elsewhere: readonly Inquiry[];
}

function ask(program: LocalProgram, interpreter: Interpreter, code: PythonNode | undefined, flow: Flow): AskedNode {
  const imports = neededModulesOf(program, interpreter, code, flow);
  const folderOf = (path: string): string => dirname(flow.setting.files.realPath(path) ?? path);
  const script = interpreter.script ?? (code?.launch.how === "script" ? code.launch.start?.files[0] : undefined);
  const before = [script ? folderOf(script) : startFolderOf(program, flow), ...pythonPathHere(program, flow)];
  const after = program.part.runs === "python" ? [folderOf(program.path)] : [];
  const variables = Object.fromEntries(
    LOCATION_VARIABLES.map((name) => [name, variableOf(program.node, name, flow)]).filter(([, value]) => value),
  );
  // A node that imports dora late, or only in a branch, still needs a version that fits.
  const names = [...new Set([...imports.keys(), "dora"])];
  const questions = names.map((name) => ({ name, inner: [...(imports.get(name)?.inner.keys() ?? [])], before, after }));
  const inquire = (path: string, files = code?.startup.files ?? []): Inquiry => {
    const session = machineOf(flow).python({ path, variables });
    return {
      session,
      modules: new Map(questions.map((question) => [question.name, session.findModule(question)])),
      sources: files.map(({ text }) => session.compile(text)),
    };
  };
  const { python, fallback, chosenBy } = interpreter;
  const others = chosenBy === "shell" ? projectEnvironments(program, flow) : [];
  return {
    program,
    interpreter,
    code,
    imports,
    searchPath: before,
    inquiry: inquire(python),
    fallback: fallback ? inquire(fallback) : undefined,
    elsewhere: others.map((prefix) => inquire(pythonIn(prefix, flow), [])),
  };
}

export const askedNodesOf = derived((flow): AskedNode[] => {
  const codes = new Map(pythonNodesOf(flow).map((code) => [code.program, code]));
  return [...pythonChoicesOf(flow)].flatMap(([program, choice]) =>
    choice.is === "found" ? [ask(program, choice, codes.get(program), flow)] : [],
  );
});
