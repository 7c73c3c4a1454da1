// What Python's manifests and requirements files ask for.

import { dirname, join, resolve } from "node:path";
import { type SourceFile, type Span, Unreadable } from "../../source/file";
import { caching, type Files } from "../../source/files";
import { isBinary, MAX_FILE_SIZE, readTextFile, type Toml, tomlOf } from "../build-file";
import { iniSection } from "../ini";
import { normalizedName } from "../pyproject/name";
import { ifKnown } from "../unknown";
import { type Requirement, rangeIn, tagIn, tagOfTable } from "./dependency";

const MOST_INCLUDED_FILES = 100;
const LONGEST_REQUIREMENT = 1000;
const REQUIREMENT = /^([a-z\d][\w.-]*) ?(?:\[[^\]]*\])? ?(?:@ ?(\S+)|\(?([<>=!~][^;)]*)\)?)? ?(?:;(.*))?$/i;
const EGG = /^(?:-e |--editable[ =])?(\S+)#(?:\S*&)?egg=([\w.-]+)/;
const INCLUDE = /^(?:-[rc] ?|--(?:requirement|constraint)[ =])(\S+)/;

/** One PEP 508 requirement, such as `dora-rs[x] >= 0.3.9; python_version > "3.8"`. `file` is where it is written. */
export function parseRequirement(written: string, file: SourceFile, at?: Span): Requirement | undefined {
  if (written.length > LONGEST_REQUIREMENT) return undefined;
  const text = written.trim().replace(/\s+/g, " ");
  const [, url = "", egg] = EGG.exec(text) ?? [];
  const [, name = egg, address = url, range = "", marker] = REQUIREMENT.exec(text) ?? [];
  if (!name) return undefined;
  const source = !address ? "index" : address.startsWith("git+") ? "git" : "path";
  const specifier = range.replaceAll(" ", "");
  return { name: normalizedName(name), specifier, marker: marker?.trim(), source, tag: tagIn(address), file, at };
}

const parseAll = (texts: readonly string[], file: SourceFile): Requirement[] =>
  texts.flatMap((text) => parseRequirement(text, file) ?? []);

function linesOf(text: string): string[] {
  return text
    .replace(/\\\r?\n/g, " ")
    .split(/[\r\n]/)
    .map((line) => line.replace(/(^|\s)#.*|\s--hash\b.*/, "").trim());
}

/** With those of the files that it includes by `-r` or `-c`. */
export function requirementsInFile(path: string, files: Files): Requirement[] {
  const found: Requirement[] = [];
  const paths = new Set([path]);
  for (const each of paths) {
    const read = files.read(each, { maxSize: MAX_FILE_SIZE });
    // pip also reads UTF-16, which `pip freeze >` writes in Windows PowerShell.
    const file = read instanceof Unreadable ? read.asUtf16 : read;
    if (!file || isBinary(file)) continue;
    for (const line of linesOf(file.text)) {
      const included = INCLUDE.exec(line)?.[1];
      if (!included) found.push(...parseAll([line], file));
      else if (paths.size < MOST_INCLUDED_FILES) paths.add(resolve(dirname(each), included));
    }
  }
  return found;
}

/** Poetry's `^0.3.9`, `~0.3.9` and bare `0.3.9`, in PEP 440. Alternatives have no such form, and allow any version. */
function standardSpecifier(written: string): string {
  if (written.includes("|") || written.length > LONGEST_REQUIREMENT) return "";
  const clauses = written.match(/[\^~<>=!]* ?\d[^\s,]*/g) ?? [];
  const standard = clauses.map((clause) => {
    const [, sign = "", version = ""] = /^(\D*?) ?(\d.*)$/.exec(clause) ?? [];
    if (sign !== "^" && sign !== "~") return (sign === "" || sign === "=" ? "==" : sign) + version;
    const numbers = (/^[\d.]*\d/.exec(version)?.[0] ?? "").split(".").map(Number);
    const significant = sign === "~" ? 1 : numbers.findIndex((number) => number > 0);
    const raised = significant < 0 ? numbers.length - 1 : Math.min(significant, numbers.length - 1);
    return `>=${version},<${[...numbers.slice(0, raised), (numbers[raised] ?? 0) + 1].join(".")}`;
  });
  return standard.join(",");
}

function originIn(table: Toml): Pick<Requirement, "source" | "tag"> {
  if (table.at("git").exists) return { source: "git", tag: tagOfTable(table) };
  return { source: ["path", "url", "workspace"].some((key) => table.at(key).exists) ? "path" : "index" };
}

/** A table of names, as Poetry, Pixi and Pipenv write it. */
function requirementsInTable(table: Toml): Requirement[] {
  return table.entries
    .filter(([name]) => name !== "python")
    .map(([name, value]) => ({
      name: normalizedName(name),
      specifier: standardSpecifier(rangeIn(value)),
      marker: value.at("markers").text,
      isOptional: value.at("optional").value === true,
      file: value.file,
      ...originIn(value),
    }));
}

const requirementsInList = ({ texts, file }: Toml): Requirement[] => parseAll(texts, file);

function inPyproject(toml: Toml): Requirement[] {
  const tool = toml.at("tool");
  const optional = [
    ...toml.at("project", "optional-dependencies").values,
    ...toml.at("dependency-groups").values,
    ...["dev", "constraint", "override"].map((kind) => tool.at("uv", `${kind}-dependencies`)),
  ].flatMap(requirementsInList);
  const poetryGroups = [
    tool.at("poetry", "dev-dependencies"),
    ...tool.at("poetry", "group").values.map((group) => group.at("dependencies")),
  ].flatMap(requirementsInTable);
  const sources = new Map(tool.at("uv", "sources").entries.map(([name, value]) => [normalizedName(name), value]));
  return [
    ...requirementsInList(toml.at("project", "dependencies")),
    ...requirementsInTable(tool.at("poetry", "dependencies")),
    ...requirementsInTable(tool.at("pixi", "pypi-dependencies")),
    ...[...optional, ...poetryGroups].map((each) => ({ ...each, isOptional: true })),
  ].map((each) => {
    const source = sources.get(each.name);
    return source ? { ...each, ...originIn(source.items[0] ?? source) } : each;
  });
}

/** `setup.py` is a program, so only a list that it spells out is known. */
function inSetupPy(file: SourceFile): Requirement[] {
  const code = file.text.replace(/^[ \t]*#.*/gm, "");
  const list = /\binstall_requires\s*=\s*\[((?:[^\]"']|"[^"\n]*"|'[^'\n]*'){0,5000})\]/.exec(code)?.[1] ?? "";
  const texts = Array.from(list.matchAll(/"([^"]*)"|'([^']*)'/g), ([, double, single]) => double ?? single ?? "");
  return parseAll(texts, file);
}

function inSetupCfg(file: SourceFile): Requirement[] {
  return parseAll(linesOf(iniSection(file.text, "options").get("install_requires") ?? ""), file);
}

/** In conda's `environment.yml`, only the list under `pip:` holds Python requirements. */
function inCondaEnvironment(file: SourceFile): Requirement[] {
  const list = /^( *)- pip:.*((?:\r?\n\1 .*)*)/m.exec(file.text)?.[2] ?? "";
  const items = linesOf(list).flatMap((line) => /^- ["']?([^"']*)/.exec(line)?.[1] ?? []);
  return parseAll(items, file);
}

const fromToml = (read: (toml: Toml) => Requirement[]) => (file: SourceFile) => {
  const toml = ifKnown(tomlOf(file));
  return toml ? read(toml) : [];
};

const READERS: Readonly<Record<string, (file: SourceFile) => Requirement[]>> = {
  "pyproject.toml": fromToml(inPyproject),
  "pixi.toml": fromToml((toml) => requirementsInTable(toml.at("pypi-dependencies"))),
  Pipfile: fromToml((toml) => requirementsInTable(toml.at("packages"))),
  "setup.cfg": inSetupCfg,
  "setup.py": inSetupPy,
  "environment.yml": inCondaEnvironment,
  "environment.yaml": inCondaEnvironment,
};

/** What the manifests in a folder ask for. Its requirements files are no part of the package. */
export const requirementsOfPackage = caching((folder: string, files: Files): readonly Requirement[] =>
  Object.entries(READERS).flatMap(([name, read]) => {
    const file = files.kind(join(folder, name)) && readTextFile(join(folder, name), files);
    return file ? read(file) : [];
  }),
);
