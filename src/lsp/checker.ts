// The verdict on one open file, and the files that it depends on.

import { basename } from "node:path";
import { inspect } from "../api/inspect";
import type { Inspection } from "../api/inspection";
import { type FlatFinding, findingsIn } from "../api/reports";
import type { Host } from "../host/host";
import {
  emptyRecording,
  hasSameAnswers,
  pathsIn,
  type Question,
  record,
  recorder,
  wrapQuestions,
} from "../host/recorder";
import { SourceFile } from "../source/file";
import type { Recording } from "../source/files";
import { DEFAULT_MAX_SIZE } from "../source/limits";
import { dialectByName, seemsLike } from "../workspace/dialect";
import type { Options } from "../workspace/options";
import { isExcluded } from "../workspace/patterns";
import { isGraph, isModule } from "../workspace/sniff";
import { Workspace } from "../workspace/workspace";
import type { Buffers, OpenFile } from "./buffers";
import { EDITOR_COMMANDS } from "./settings";

export interface Verdict {
  /** An `excluded` graph is one that the config leaves out. It is treated like any `other` file. */
  readonly kind: "graph" | "module" | "excluded" | "other";
  /** None for a file that is no graph, and after a failure. */
  readonly inspection?: Inspection;
  readonly findings: readonly FlatFinding[];
  /** Why a graph was not checked, such as a bad config. */
  readonly failure?: string;
}

function kindOf({ path, content }: OpenFile): Verdict["kind"] {
  const dialect = dialectByName(path);
  if (!dialect) return "other";
  if (content.length > DEFAULT_MAX_SIZE) return seemsLike(dialect, content) ? "graph" : "other";
  const file = new SourceFile(path, path, content);
  if (isGraph(dialect, file)) return "graph";
  return dialect === "dataflow" && isModule(file) ? "module" : "other";
}

export class Checker {
  readonly workspace: Workspace;
  #recording = emptyRecording();
  #files: Host;
  #verdict: Verdict | undefined;

  constructor(
    readonly file: OpenFile,
    readonly buffers: Buffers,
    readonly machine: Host,
    options: Options,
  ) {
    this.#files = machine;
    // The workspace keeps its caches between checks. Recording below them also covers a check that fails halfway.
    const host: Host = {
      ...machine,
      ...wrapQuestions(machine, (_, question) => (path, how) => this.#files[question](path, how)),
      recall: (_key, load) => record(host, load),
    };
    this.workspace = new Workspace(host, options, { commands: EDITOR_COMMANDS });
  }

  /** Checks again if need be. From now on, the workspace sees the buffers as they are at this call. */
  verdict(): Verdict {
    if (!this.#verdict) this.#recording = emptyRecording();
    this.#files = recorder(this.buffers.over(this.machine), this.#recording);
    this.#verdict ??= this.#check();
    return this.#verdict;
  }

  forget(): void {
    this.#verdict = undefined;
  }

  /** All that was read or looked for, as it was spelled. */
  paths(): Set<string> {
    return new Set([...this.#recording.answers.values()].flatMap((answers) => [...answers.keys()]));
  }

  hasRead({ realPath }: OpenFile): boolean {
    const read = pathsIn(this.#recording, ["read", "readStart", "digest"]);
    return read.has(realPath) || [...read].some((path) => this.buffers.realPathOf(path) === realPath);
  }

  /** Whether a question about one of these paths now has another answer. */
  isOutdatedBy(paths: ReadonlySet<string>, only?: Question): boolean {
    const answers: Recording["answers"] = new Map();
    for (const [question, all] of this.#recording.answers) {
      if (only && question !== only) continue;
      answers.set(question, new Map([...all].filter(([path]) => paths.has(path))));
    }
    return !hasSameAnswers({ answers, parts: new Set() }, this.buffers.over(this.machine));
  }

  #check(): Verdict {
    try {
      const { path, content } = this.file;
      const kind = kindOf(this.file);
      if (kind !== "graph") return { kind, findings: [] };
      if (isExcluded(path, "", this.workspace.project(path))) return { kind: "excluded", findings: [] };
      const inspection = inspect(this.workspace, basename(path), content);
      return { kind, inspection, findings: findingsIn(inspection.report) };
    } catch (error) {
      return { kind: "graph", findings: [], failure: error instanceof Error ? error.message : String(error) };
    }
  }
}
