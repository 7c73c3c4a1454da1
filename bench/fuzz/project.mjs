// A project in memory whose files change from one input to the next, as they do under a language server.
import { resolve } from "node:path";
import { internals } from "../../tests/support/internals.mjs";

const { memoryHost, overlay, Workspace } = internals;

/** The clean files never change, and to follow a path costs more than to look it up. */
function withSavedAnswers(host) {
  const saved = (name) => {
    const answers = new Map();
    return [name, (path) => (answers.has(path) ? answers : answers.set(path, host[name](path))).get(path)];
  };
  return { ...host, ...Object.fromEntries(["kind", "realPath", "entries", "list"].map(saved)) };
}

export class Project {
  written = [];
  #files;
  #clean;
  #current;
  #host;
  #changed = {};
  #options;
  #workspaces = new Map();

  constructor(files) {
    this.#files = files;
    this.#clean = withSavedAnswers(memoryHost(files));
    const forward = ([name, value]) => [
      name,
      typeof value === "function" ? (...args) => this.#current[name](...args) : value,
    ];
    this.#host = Object.fromEntries(Object.entries(this.#clean).map(forward));
    this.#host.write = (path, text) => {
      this.written.push(path);
      this.change({ [this.#clean.nameOf(path)]: text });
    };
  }

  /** Undoes all earlier changes. */
  start(changed, options) {
    this.#changed = {};
    this.written = [];
    this.#options = options;
    this.change(changed);
  }

  change(texts) {
    Object.assign(this.#changed, texts);
    const byPath = Object.entries(this.#changed).map(([name, text]) => [resolve(this.#clean.cwd, name), text]);
    this.#current = overlay(this.#clean, new Map(byPath));
  }

  textOf = (name) => this.#changed[name] ?? this.#files[name] ?? "";

  /** It keeps its caches from earlier inputs. */
  workspace() {
    if (!this.#workspaces.has(this.#options)) this.#workspaces.set(this.#options, this.newWorkspace());
    return this.#workspaces.get(this.#options);
  }

  newWorkspace() {
    return new Workspace(this.#host, this.#options);
  }
}
