// A project in memory whose files change from one input to the next, as they do under a language server.
import { resolve } from "node:path";
import { internals } from "../../tests/support/internals.mjs";

const { memoryHost, overlay, Workspace } = internals;

export class Project {
  #files;
  #clean;
  #current;
  #host;
  #changed = {};
  #options;
  #workspaces = new Map();

  constructor(files) {
    this.#files = files;
    this.#clean = memoryHost(files);
    const forward = ([name, value]) => [
      name,
      typeof value === "function" ? (...args) => this.#current[name](...args) : value,
    ];
    this.#host = Object.fromEntries(Object.entries(this.#clean).map(forward));
  }

  /** Undoes all earlier changes. */
  start(changed, options) {
    this.#changed = {};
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
