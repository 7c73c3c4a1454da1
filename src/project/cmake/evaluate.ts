// Follows the commands that decide a target's name and sources. Each branch of an `if` counts.
import { basename, dirname, join, parse, resolve } from "node:path";
import type { Files } from "../../source/files";
import { markedProjectOf } from "../folders";
import { Globber } from "../glob";
import type { Command } from "./commands";

/** Bounds the work of loops, and of variables that double themselves. */
const MAX_WORK = 2_000_000;
const MAX_LOOP_DEPTH = 4;
/** Stands for the value of a variable that is set somewhere else. */
export const UNSET = "\0";

export interface CmakeTarget {
  outputName: string;
  readonly kind: "program" | "shared" | "static";
  readonly sources: string[];
  readonly includes: string[];
  readonly links: string[];
}

export class Evaluation {
  readonly targets = new Map<string, CmakeTarget>();
  readonly includes: string[] = [];
  readonly #variables = new Map<string, string>();
  readonly #globber: Globber;
  #work = 0;

  /** `top` is the folder of the outermost `CMakeLists.txt`. */
  constructor(
    readonly folder: string,
    top: string,
    files: Files,
  ) {
    this.#globber = new Globber(markedProjectOf(folder, files) ?? dirname(top), files);
    for (const name of ["CMAKE_CURRENT_SOURCE_DIR", "CMAKE_CURRENT_LIST_DIR"]) this.#variables.set(name, folder);
    for (const name of ["CMAKE_SOURCE_DIR", "PROJECT_SOURCE_DIR"]) this.#variables.set(name, top);
  }

  get gaveUp(): boolean {
    return this.#work > MAX_WORK || this.#globber.gaveUp;
  }

  run(commands: readonly Command[], loopDepth = 0): void {
    for (let index = 0; index < commands.length && !this.gaveUp; index++) {
      const { name, words } = commands[index] as Command;
      const values = words.flatMap((word) => this.#expand(word).split(";")).filter(Boolean);
      this.#work += 10 + values.length;
      if (name !== "foreach" || loopDepth === MAX_LOOP_DEPTH) {
        this.#apply(name, values);
        continue;
      }
      const body = commands.slice(index + 1, endOfLoop(commands, index));
      this.#work += body.length;
      const [variable = "", ...items] = values;
      for (const item of this.#loopItems(items)) {
        if (this.gaveUp) break;
        this.#work += 10;
        this.#variables.set(variable, item);
        this.run(body, loopDepth + 1);
      }
      index += body.length;
    }
  }

  #expand(word: string): string {
    return word.replace(/\$(?:ENV)?\{([^${}]*)\}/g, (_, name: string) => {
      const value = this.#variables.get(name) ?? UNSET;
      this.#work += value.length;
      return this.gaveUp ? UNSET : value;
    });
  }

  #loopItems(items: readonly string[]): readonly string[] {
    if (items[0] !== "IN") return items;
    const rest = items.slice(2);
    return items[1] === "LISTS" ? rest.flatMap((name) => this.#expand(`\${${name}}`).split(";")) : rest;
  }

  #paths(words: readonly string[]): string[] {
    return words.filter((word) => !/[\0$]|^[A-Z_]+$/.test(word)).map((word) => resolve(this.folder, word));
  }

  #glob(variable: string, patterns: readonly string[], append = false): void {
    const found = patterns.flatMap((pattern) => this.#globber.expand(pattern));
    this.#work += 1000 + found.length;
    this.#variables.set(variable, [append ? (this.#variables.get(variable) ?? "") : "", ...found].join(";"));
  }

  #apply(command: string, [first = "", ...rest]: readonly string[]): void {
    const variables = this.#variables;
    const target = this.targets.get(first);
    const [second = "", ...others] = rest;
    const add = (list: string[] | undefined, items: readonly string[]): void => {
      for (const item of items) list?.push(item);
    };
    switch (command) {
      case "project":
        variables.set("PROJECT_NAME", first).set("CMAKE_PROJECT_NAME", first).set("PROJECT_SOURCE_DIR", this.folder);
        break;
      case "set":
        variables.set(first, (rest.includes("CACHE") ? rest.slice(0, rest.indexOf("CACHE")) : rest).join(";"));
        break;
      case "list":
        if (first === "APPEND") variables.set(second, `${variables.get(second) ?? ""};${others.join(";")}`);
        break;
      case "get_filename_component":
        variables.set(first, others[0] === "NAME_WE" ? parse(second).name : UNSET);
        break;
      case "file": {
        const below = (path: string) => (first === "GLOB" ? path : join(dirname(path), "**", basename(path)));
        if (first.startsWith("GLOB")) this.#glob(second, this.#paths(others).map(below));
        break;
      }
      case "aux_source_directory":
        this.#glob(second, this.#paths([`${first}/*`]), true);
        break;
      case "add_executable":
      case "add_library": {
        if (rest.includes("IMPORTED") || second === "ALIAS") break;
        const kind = command === "add_executable" ? "program" : /^(SHARED|MODULE)$/.test(second) ? "shared" : "static";
        if (!target) this.targets.set(first, { outputName: first, kind, sources: [], includes: [], links: [] });
        add(this.targets.get(first)?.sources, this.#paths(rest));
        break;
      }
      case "target_sources":
        add(target?.sources, this.#paths(rest));
        break;
      case "include_directories":
        add(this.includes, this.#paths([first, ...rest]));
        break;
      case "target_include_directories":
        add(target?.includes, this.#paths(rest));
        break;
      case "target_link_libraries":
        add(target?.links, rest);
        break;
      case "set_target_properties":
      case "set_property": {
        const owner = target ?? this.targets.get(second);
        if (owner && rest.includes("OUTPUT_NAME")) owner.outputName = rest[rest.indexOf("OUTPUT_NAME") + 1] ?? UNSET;
      }
    }
  }
}

function endOfLoop(commands: readonly Command[], start: number): number {
  let depth = 0;
  for (let index = start; index < commands.length; index++) {
    if (commands[index]?.name === "foreach") depth++;
    else if (commands[index]?.name === "endforeach" && --depth === 0) return index;
  }
  return commands.length;
}
