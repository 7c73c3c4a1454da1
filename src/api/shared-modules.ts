// Graphs of one run may share a module. A fix to it must hold for all of them, and their patches must add up.
import { resolve } from "node:path";
import { examineDataflow } from "../dataflow/examine";
import { prove } from "../findings/proof";
import type { RuledFault } from "../findings/rule";
import type { Examined, Focus } from "../findings/trial";
import { groupBy, groupByEach } from "../graph/digraph";
import { pathsIn } from "../host/recorder";
import { SourceFile } from "../source/file";
import { dataflowSetting } from "../workspace/dataflow-setting";
import { type Change, changesFor, type Inspection, type Opened } from "./inspection";

type Texts = ReadonlyMap<string, SourceFile>;

/** A graph of the run that uses modules. */
interface ModuleUser {
  readonly path: string;
  readonly files: readonly string[];
  /** As the patches so far leave it. */
  examined: Examined;
}

/** One change to modules. Each graph that shares a faulty module proposes the same one, so it is tried once. */
interface Tried {
  readonly untried: Set<ModuleUser>;
  readonly newErrors: Map<ModuleUser, RuledFault>;
  readonly users: ReadonlySet<ModuleUser>;
}

const ONLY_ERRORS: Focus = new Set();

function errorsBySubject({ faults }: Examined): Map<string, RuledFault[]> {
  return groupBy(
    faults.filter(({ severity, followUp }) => severity === "error" && !followUp),
    ({ code, subject }) => JSON.stringify([code, subject]),
  );
}

function firstNewError(graph: Examined, texts: Texts): RuledFault | undefined {
  const had = errorsBySubject(graph);
  const [error] = [...errorsBySubject(graph.revise(texts, ONLY_ERRORS))].flatMap(([key, all]) =>
    all.slice(had.get(key)?.length),
  );
  if (!error) return undefined;
  // Without its remedies, so that the fix for one graph never edits another.
  const { remedies: _, ...bare } = error;
  return bare;
}

const filesOf = ({ project, file }: Opened): string[] => [...pathsIn(project.recording, ["read"]).add(file.path)];

export class SharedModules {
  /** The files as the patches so far leave them. */
  readonly #patched = new Map<string, SourceFile>();
  readonly #tried = new Map<string, Tried>();
  /** By each file that they read. */
  #users: Map<string, ModuleUser[]> | undefined;

  /** `graphs` is read only when a fix edits a module. */
  constructor(readonly graphs: () => Iterable<Opened>) {}

  /** The same graph, in whose trials an error that an edit gives to another graph counts as its own. */
  guard<Graph extends Examined>(graph: Graph, path: string, edited: Texts = new Map()): Graph {
    const revise = (texts: Texts, focus?: Focus): Examined => {
      const isNew = ([each, text]: [string, SourceFile]): boolean => each !== path && text !== this.#patched.get(each);
      const modules = new Map([...edited, ...texts].filter(isNew));
      const after = graph.revise(texts, focus);
      const error = modules.size > 0 ? this.#errorElsewhere(modules, path) : undefined;
      return this.guard(error ? { ...after, faults: [...after.faults, error] } : after, path, modules);
    };
    return { ...graph, revise };
  }

  /** The changes for one more graph, made on top of those for the graphs before it. Each starts at the saved text. */
  addPatch(inspection: Inspection): Change[] {
    const { file, project, workspace } = inspection;
    const earlier = this.#patchedFor(inspection);
    const examined = earlier.size > 0 ? inspection.examined.revise(earlier) : undefined;
    const changes = changesFor(examined ? { ...inspection, examined, proof: prove(examined) } : inspection);
    const ownPath = project.files.realPath(file.path) ?? file.path;
    const texts = new Map<string, SourceFile>();
    for (const { name, after } of changes) {
      const path = resolve(workspace.cwd, name);
      const text = path === ownPath ? new SourceFile(file.path, file.name, after) : new SourceFile(path, name, after);
      texts.set(text.path, text);
      this.#patched.set(text.path, text);
    }
    for (const user of this.#users ? this.#usersOf(texts) : []) {
      user.examined = user.examined.revise(texts);
      for (const { users, untried } of this.#tried.values()) if (users.has(user)) untried.add(user);
    }
    return changes;
  }

  #errorElsewhere(modules: Texts, ownPath: string): RuledFault | undefined {
    const key = JSON.stringify(Array.from(modules, ([path, { text }]) => [path, text]));
    let tried = this.#tried.get(key);
    if (!tried) {
      const users = this.#usersOf(modules);
      tried = { users, untried: new Set(users), newErrors: new Map() };
      this.#tried.set(key, tried);
    }
    for (const user of tried.untried) {
      if (user.path === ownPath) continue;
      tried.untried.delete(user);
      const error = firstNewError(user.examined, modules);
      if (error) tried.newErrors.set(user, error);
      else tried.newErrors.delete(user);
    }
    for (const [user, error] of tried.newErrors) if (user.path !== ownPath) return error;
    return undefined;
  }

  #patchedFor(opened: Opened): Texts {
    const texts = filesOf(opened).flatMap((path) => this.#patched.get(path) ?? []);
    return new Map(texts.map((text) => [text.path, text]));
  }

  #usersOf(texts: Texts): Set<ModuleUser> {
    this.#users ??= this.#readUsers();
    return new Set([...texts.keys()].flatMap((path) => this.#users?.get(path) ?? []));
  }

  #readUsers(): Map<string, ModuleUser[]> {
    const users: ModuleUser[] = [];
    for (const opened of this.graphs()) {
      if (opened.dialect !== "dataflow" || !opened.file.text.includes("module")) continue;
      const saved = examineDataflow(opened.content, dataflowSetting(opened.workspace, opened.project));
      const patched = this.#patchedFor(opened);
      const examined = patched.size > 0 ? saved.revise(patched) : saved;
      users.push({ path: opened.file.path, files: filesOf(opened), examined });
    }
    return groupByEach(users, ({ files }) => files);
  }
}
