// Follows the commands that decide a target's name and sources. Each branch of an `if` counts.
// This is no interpreter: any other command, property or function only makes the list of targets incomplete.
import { basename, dirname, join, parse, resolve } from "node:path";
import { quoted } from "../../findings/wording";
import type { Files } from "../../source/files";
import { readBuildFile } from "../build-file";
import { markedProjectOf } from "../folders";
import { Globber } from "../glob";
import { isUnknown, type Unknown } from "../unknown";
import { type Command, commandsIn } from "./commands";
import { ASSIGNING_COMMAND, NEUTRAL_COMMAND, NEUTRAL_MODULE, NEUTRAL_PROPERTY, RENAMING_VARIABLE } from "./known";
import { UNSET, Variables } from "./variables";

export const CMAKE_FILE = "CMakeLists.txt";

/** Bounds the work of loops, and of variables that double themselves. */
const MAX_WORK = 2_000_000;
/** Of loops, included files and subfolders together. */
const MAX_DEPTH = 16;

export interface CmakeTarget {
  readonly name: string;
  /** Each name that a property gives it, in any branch. */
  readonly outputNames: Set<string>;
  /** A library that names no kind is shared under BUILD_SHARED_LIBS, so it counts as shared. */
  readonly kind: "program" | "shared" | "static";
  readonly folder: string;
  readonly sources: string[];
  readonly includes: string[];
  readonly links: string[];
}

/** Where a command stands. */
interface Scope {
  readonly folder: string;
  readonly file: string;
  readonly variables: Variables;
  readonly includes: string[];
  readonly links: string[];
  readonly depth: number;
}

/** The two generator expressions that are followed. */
const whileBuilding = (word: string): string => word.replace(/^\$<BUILD_INTERFACE:(.*)>$/, "$1");
const ownerOfObjects = (word: string): string | [] => /^\$<TARGET_OBJECTS:(.*)>$/.exec(word)?.[1] ?? [];

function add(list: string[] | undefined, items: readonly string[]): void {
  for (const item of items) list?.push(item);
}

export class Evaluation {
  /** By name and by alias. */
  readonly targets = new Map<string, CmakeTarget>();
  /** What `include_directories` gives the targets of each folder that was read. */
  readonly includesByFolder = new Map<string, readonly string[]>();
  /** The first thing that may make a program which is not among `targets`. */
  gap: Unknown | undefined;
  readonly #files: Files;
  readonly #globber: Globber;
  /** The project's own functions and macros, whose names may look like those of CMake. */
  readonly #defined = new Set<string>();
  #work = 0;
  #openConditions = 0;

  /** `top` is the folder of the outermost `CMakeLists.txt`. */
  constructor(
    readonly top: string,
    files: Files,
  ) {
    this.#files = files;
    this.#globber = new Globber(markedProjectOf(top, files) ?? dirname(top), files);
  }

  get gaveUp(): boolean {
    return this.#work > MAX_WORK || this.#globber.gaveUp;
  }

  /** Gives the reason when its `CMakeLists.txt` was not read. */
  readFolder(folder: string, parent?: Scope): Unknown | undefined {
    const variables = new Variables(parent?.variables);
    for (const name of parent ? [] : ["CMAKE_SOURCE_DIR", "PROJECT_SOURCE_DIR"]) variables.set(name, this.top);
    variables.set("CMAKE_CURRENT_SOURCE_DIR", folder);
    const [includes, links] = [[...(parent?.includes ?? [])], [...(parent?.links ?? [])]];
    this.#work += variables.size + includes.length + links.length;
    this.includesByFolder.set(folder, includes);
    const depth = (parent?.depth ?? 0) + 1;
    return this.#readFile({ folder, file: join(folder, CMAKE_FILE), variables, includes, links, depth });
  }

  #readFile(scope: Scope): Unknown | undefined {
    const file = readBuildFile(scope.file, this.#files);
    if (isUnknown(file)) return file;
    this.#work += file.text.length / 10;
    const commands = commandsIn(file.text);
    if (!commands) return { reason: `${quoted(file.name)} does not parse; correct that file` };
    scope.variables.set("CMAKE_CURRENT_LIST_DIR", dirname(scope.file));
    this.#run(commands, scope);
    return undefined;
  }

  #doubt(what: string, { file }: Scope): void {
    this.gap ??= {
      reason: `${quoted(this.#files.nameOf(file))} uses ${quoted(what)}, which is not followed; a plain \`add_executable\` would be read`,
    };
  }

  #run(commands: readonly Command[], scope: Scope): void {
    if (scope.depth > MAX_DEPTH) this.#work = Number.POSITIVE_INFINITY;
    for (let index = 0; index < commands.length && !this.gaveUp; index++) {
      const command = commands[index] as Command;
      const values = command.words.flatMap((word) => this.#valuesOf(word, scope));
      this.#work += 10;
      if (!/^(foreach|function|macro)$/.test(command.name)) {
        if (this.#defined.has(command.name)) this.#doubt(`${command.name}()`, scope);
        this.#apply(command, values, scope);
        continue;
      }
      const body = commands.slice(index + 1, endOfBlock(commands, index));
      this.#work += body.length;
      if (command.name === "foreach") this.#loop(values, body, command, scope);
      else this.#defined.add(values[0]?.toLowerCase() ?? "");
      index += body.length;
    }
  }

  #valuesOf(word: string, { variables }: Scope): string[] {
    const text = this.gaveUp ? "" : variables.expand(word);
    this.#work += text.length;
    return text.split(";").filter(Boolean);
  }

  #loop([variable = "", ...words]: readonly string[], body: readonly Command[], command: Command, scope: Scope): void {
    const [first, second, ...rest] = words;
    const lists = second === "LISTS" ? rest.map((name) => `\${${name}}`) : [];
    const isPlain = first !== "RANGE" && (first !== "IN" || second === "ITEMS" || second === "LISTS");
    const listed = second === "LISTS" ? lists.flatMap((list) => this.#valuesOf(list, scope)) : rest;
    const isSure = [...command.words, ...lists].every((word) => scope.variables.isSure(word));
    for (const item of !isPlain ? [UNSET] : first === "IN" ? listed : words) {
      if (this.gaveUp) break;
      this.#work += 10;
      scope.variables.set(variable, item, isSure);
      this.#run(body, { ...scope, depth: scope.depth + 1 });
    }
    scope.variables.distrust(variable);
  }

  #paths(words: readonly string[], { folder }: Scope): string[] {
    return words.filter((word) => !/[\0$]|^[A-Z_]+$/.test(word)).map((word) => resolve(folder, word));
  }

  #glob(patterns: readonly string[]): string[] {
    const found = patterns.flatMap((pattern) => this.#globber.expand(pattern));
    this.#work += 1000 + found.length;
    return found;
  }

  /** Under a condition, the variable may also keep its old value, or one from the command line. */
  #set(name: string, items: readonly string[], command: Command, scope: Scope): void {
    const { variables } = scope;
    if (RENAMING_VARIABLE.test(name)) this.#doubt(name, scope);
    const isConditional = this.#openConditions > 0;
    const old = isConditional ? variables.get(name) : undefined;
    const value = [...new Set([...(old?.split(";") ?? []), ...items])].join(";");
    this.#work += value.length;
    const isSure = !isConditional && command.words.every((word) => word !== "CACHE" && variables.isSure(word));
    variables.set(name, value, isSure);
  }

  /** The commands that set variables. */
  #assign(command: Command, values: readonly string[], scope: Scope): boolean {
    const { variables, folder } = scope;
    const [first = "", ...rest] = values;
    const [second = "", ...others] = rest;
    const set = (name: string, items: readonly string[]) => this.#set(name, items, command, scope);
    const itemsOf = (name: string) => variables.get(name)?.split(";") ?? [];
    const form = `${command.name} ${first}`;
    if (command.name === "project") {
      set("PROJECT_NAME", [first]);
      if (variables.get("CMAKE_PROJECT_NAME") === undefined) set("CMAKE_PROJECT_NAME", [first]);
      for (const name of ["PROJECT_SOURCE_DIR", `${first}_SOURCE_DIR`]) variables.set(name, folder);
    } else if (command.name === "set" && !rest.includes("PARENT_SCOPE")) {
      set(first, rest.includes("CACHE") ? rest.slice(0, rest.indexOf("CACHE")) : rest);
    } else if (form === "list APPEND") set(second, [...itemsOf(second), ...others]);
    else if (form === "list REMOVE_ITEM") {
      const removed = new Set(others);
      const kept = itemsOf(second).filter((item) => !removed.has(item));
      set(second, kept);
    } else if (command.name === "get_filename_component")
      set(first, [others[0] === "NAME_WE" ? parse(second).name : UNSET]);
    else if (command.name === "aux_source_directory")
      set(second, [...itemsOf(second), ...this.#glob(this.#paths([`${first}/*`], scope))]);
    else if (/^file GLOB(_RECURSE)?$/.test(form)) {
      const below = (path: string) => (first === "GLOB" ? path : join(dirname(path), "**", basename(path)));
      set(second, this.#glob(this.#paths(others, scope).map(below)));
    } else if (ASSIGNING_COMMAND.test(command.name) || /^(list |file (READ|STRINGS|MAKE_DIRECTORY)$)/.test(form)) {
      for (const value of values) variables.distrust(value);
      const renaming = values.find((value) => RENAMING_VARIABLE.test(value));
      if (renaming) this.#doubt(renaming, scope);
    } else return false;
    return true;
  }

  #addTarget({ name: command, words }: Command, [name = "", ...rest]: readonly string[], scope: Scope): void {
    const [type = "", aliased = ""] = rest;
    if (rest.includes("IMPORTED")) return;
    const original = type === "ALIAS" ? this.targets.get(aliased) : undefined;
    if (original) this.targets.set(name, original);
    if (type === "ALIAS") return;
    const isStatic = /^(STATIC|OBJECT|INTERFACE)$/.test(type);
    const kind = command === "add_executable" ? "program" : isStatic ? "static" : "shared";
    if (kind !== "static" && !scope.variables.isSure(words[0] ?? "")) this.#doubt(`${command}(${words[0]} …)`, scope);
    const [folder, links] = [scope.folder, [...scope.links]];
    this.#work += links.length;
    if (!this.targets.has(name))
      this.targets.set(name, { name, outputNames: new Set(), kind, folder, sources: [], includes: [], links });
    this.#addSources(this.targets.get(name), rest, scope);
  }

  #addSources(target: CmakeTarget | undefined, words: readonly string[], scope: Scope): void {
    add(target?.sources, this.#paths(words, scope));
    add(target?.links, words.flatMap(ownerOfObjects));
  }

  #setProperties({ name: command, words }: Command, values: readonly string[], scope: Scope): void {
    if (command === "set_property" && values[0] !== "TARGET") return;
    // Unlike `values`, this keeps a quoted list or an empty value as one word.
    const at = words.findIndex((word) => /^PROPERT(Y|IES)$/.test(word));
    if (words.includes("APPEND_STRING")) this.#doubt("APPEND_STRING", scope);
    const pairs = words.slice(at + 1, command === "set_property" ? at + 3 : undefined);
    const owners = words
      .slice(0, at)
      .flatMap((word) => this.#valuesOf(word, scope))
      .flatMap((name) => this.targets.get(name) ?? []);
    for (let index = 0; index < pairs.length; index += 2) {
      const [property = "", value = ""] = pairs.slice(index, index + 2);
      const isName = /^((RUNTIME|LIBRARY)_)?OUTPUT_NAME$/.test(property);
      if (isName ? !scope.variables.isSure(value) : !NEUTRAL_PROPERTY.test(property)) this.#doubt(property, scope);
      for (const owner of isName ? owners : []) {
        owner.outputNames.add(scope.variables.expand(value));
        const isForIt = !property.startsWith(owner.kind === "program" ? "LIBRARY" : "RUNTIME");
        if (!isForIt || this.#openConditions > 0) owner.outputNames.add(owner.name);
      }
      this.#work += owners.length;
    }
  }

  #enter({ name: command, words }: Command, word: string, scope: Scope): void {
    if (command === "include" && NEUTRAL_MODULE.test(word) && !scope.variables.get("CMAKE_MODULE_PATH")) return;
    const path = resolve(scope.folder, word);
    const isFile = command === "include";
    const isReadable = !/[\0$]/.test(word) && this.#files.kind(path) === (isFile ? "file" : "folder");
    if (!isReadable) this.#doubt(`${command}(${words[0]})`, scope);
    if (!isReadable || this.includesByFolder.has(path)) return;
    const problem = isFile
      ? this.#readFile({ ...scope, file: path, depth: scope.depth + 1 })
      : this.readFolder(path, scope);
    this.gap ??= problem;
    scope.variables.set("CMAKE_CURRENT_LIST_DIR", dirname(scope.file));
  }

  #apply(command: Command, values: readonly string[], scope: Scope): void {
    const [first = "", ...rest] = values;
    const target = this.targets.get(first);
    switch (command.name) {
      case "if":
      case "endif":
        this.#openConditions += command.name === "if" ? 1 : -1;
        break;
      case "add_executable":
      case "add_library":
        this.#addTarget(command, values, scope);
        break;
      case "target_sources":
        this.#addSources(target, rest, scope);
        break;
      case "include_directories":
        add(scope.includes, this.#paths(values, scope));
        break;
      case "target_include_directories":
        add(target?.includes, this.#paths(rest.map(whileBuilding), scope));
        break;
      case "link_libraries":
        add(scope.links, values);
        break;
      case "target_link_libraries":
        add(target?.links, rest);
        break;
      case "set_target_properties":
      case "set_property":
        this.#setProperties(command, values, scope);
        break;
      case "add_subdirectory":
      case "include":
        this.#enter(command, first, scope);
        break;
      default: {
        const keepsNames =
          NEUTRAL_COMMAND.test(command.name) || (command.name === "install" && /^(TARGETS|EXPORT)$/.test(first));
        if (!keepsNames && !this.#assign(command, values, scope))
          this.#doubt(`${command.name}(${command.name === "set" ? "… PARENT_SCOPE" : ""})`, scope);
      }
    }
  }
}

function endOfBlock(commands: readonly Command[], start: number): number {
  const opening = commands[start]?.name;
  let depth = 0;
  for (let index = start; index < commands.length; index++) {
    if (commands[index]?.name === opening) depth++;
    else if (commands[index]?.name === `end${opening}` && --depth === 0) return index;
  }
  return commands.length;
}
