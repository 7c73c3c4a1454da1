// Graphs of one run may share a module. A fix to it must hold for all of them, and their patches must add up.
import { resolve } from "node:path";
import { examineDataflow } from "../dataflow/examine";
import { prove } from "../findings/proof";
import type { RuledFault } from "../findings/rule";
import type { Examined } from "../findings/trial";
import { groupBy } from "../graph/digraph";
import { pathsIn } from "../host/recorder";
import { SourceFile } from "../source/file";
import { dataflowSetting } from "../workspace/dataflow-setting";
import { type Change, changesFor, type Inspection, type Opened } from "./inspection";

type Texts = ReadonlyMap<string, SourceFile>;

const among = (texts: Texts, paths: ReadonlySet<string>): Texts =>
  new Map([...paths].flatMap((path) => (texts.has(path) ? [[path, texts.get(path) as SourceFile]] : [])));
const pathsReadBy = ({ project, file }: Opened): Set<string> => pathsIn(project.recording, ["read"]).add(file.path);

function errorsBySubject({ faults }: Examined): Map<string, RuledFault[]> {
  return groupBy(
    faults.filter(({ severity, followUp }) => severity === "error" && !followUp),
    ({ code, subject }) => JSON.stringify([code, subject]),
  );
}

/** A graph of the run that uses modules. */
class ModuleUser {
  readonly path: string;
  readonly #reads: ReadonlySet<string>;
  /** Each graph that shares a faulty module proposes the same fix, which is tried here once. */
  readonly #tried = new Map<string, RuledFault[]>();
  #examined: Examined;

  constructor(opened: Opened) {
    this.path = opened.file.path;
    this.#examined = examineDataflow(opened.content, dataflowSetting(opened.workspace, opened.project));
    this.#reads = pathsReadBy(opened);
  }

  newErrorsWith(texts: Texts): RuledFault[] {
    const own = new Map([...texts].filter(([path]) => this.#reads.has(path)));
    if (own.size === 0) return [];
    const key = JSON.stringify(Array.from(own, ([path, { text }]) => [path, text]));
    const errors = this.#tried.get(key) ?? this.#try(own);
    this.#tried.set(key, errors);
    return errors;
  }

  apply(texts: Texts): void {
    const own = among(texts, this.#reads);
    if (own.size === 0) return;
    this.#examined = this.#examined.revise(own);
    this.#tried.clear();
  }

  #try(texts: Texts): RuledFault[] {
    const had = errorsBySubject(this.#examined);
    return [...errorsBySubject(this.#examined.revise(texts))].flatMap(([key, errors]) =>
      // Without their remedies, so that the fix for one graph never edits another.
      errors.slice(had.get(key)?.length ?? 0).map(({ remedies: _, ...error }) => error),
    );
  }
}

export class SharedModules {
  /** The files as the patches so far leave them. */
  readonly #patched = new Map<string, SourceFile>();
  #users: ModuleUser[] | undefined;

  /** `graphs` is read only when a fix edits a module. */
  constructor(readonly graphs: () => Iterable<Opened>) {}

  /** The same graph, in whose trials the errors that an edit gives to other graphs count as its own. */
  guard<Graph extends Examined>(graph: Graph, path: string, edited: Texts = new Map()): Graph {
    const revise = (texts: Texts): Examined => {
      const modules = new Map([...edited, ...texts].filter(([each]) => each !== path));
      const others = modules.size > 0 ? this.#moduleUsers().filter((user) => user.path !== path) : [];
      const after = graph.revise(texts);
      const faults = [...after.faults, ...others.flatMap((other) => other.newErrorsWith(modules))];
      return this.guard({ ...after, faults }, path, modules);
    };
    return { ...graph, revise };
  }

  /** The changes for one more graph, made on top of those for the graphs before it. Each starts at the saved text. */
  addPatch(inspection: Inspection): Change[] {
    const { file, project, workspace } = inspection;
    const earlier = among(this.#patched, pathsReadBy(inspection));
    const examined = (
      earlier.size > 0 ? inspection.examined.revise(earlier) : inspection.examined
    ) as Inspection["examined"];
    const changes = changesFor(earlier.size > 0 ? { ...inspection, examined, proof: prove(examined) } : inspection);
    const ownPath = project.files.realPath(file.path) ?? file.path;
    const texts = new Map<string, SourceFile>();
    for (const { name, after } of changes) {
      const path = resolve(workspace.cwd, name);
      const text = path === ownPath ? new SourceFile(file.path, file.name, after) : new SourceFile(path, name, after);
      texts.set(text.path, text);
      this.#patched.set(text.path, text);
    }
    for (const user of texts.size > 0 ? (this.#users ?? []) : []) user.apply(texts);
    return changes;
  }

  #moduleUsers(): ModuleUser[] {
    if (this.#users) return this.#users;
    this.#users = [];
    for (const opened of this.graphs()) {
      if (opened.dialect !== "dataflow" || !opened.file.text.includes("module")) continue;
      const user = new ModuleUser(opened);
      user.apply(this.#patched);
      this.#users.push(user);
    }
    return this.#users;
  }
}
