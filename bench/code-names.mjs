// Finds the names on which a graph and its code agree, by plain text search and without the analysis under test.
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, extname, join, resolve, sep } from "node:path";

const LANGUAGES = { ".py": "Python", ".rs": "Rust", ".c": "C/C++", ".cc": "C/C++", ".cpp": "C/C++" };
const read = (path) => readFileSync(path, "utf8");

export function filesUnder(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (/^(\.|node_modules$|target$)/.test(entry.name)) return [];
    return entry.isDirectory()
      ? filesUnder(join(folder, entry.name))
      : entry.isFile()
        ? [join(folder, entry.name)]
        : [];
  });
}

/** Gives a function from what a node or an operator runs to its source files. */
export function sourceFinder(files) {
  const known = new Set(files);
  const inside = (folder, extension) =>
    files.filter(
      (path) =>
        path.startsWith(folder + sep) &&
        extname(path) === extension &&
        !/[\\/](tests|examples)[\\/]/.test(path.slice(folder.length)),
    );
  const crates = new Map(
    files
      .filter((path) => basename(path) === "Cargo.toml")
      .map((path) => [/\[package\][^[]*?name\s*=\s*"(.+?)"/.exec(read(path))?.[1], dirname(path)]),
  );
  const lists = files.filter((path) => basename(path) === "CMakeLists.txt");
  const cSources = (text, folder) =>
    (text.match(/[\w./-]+\.(cc|cpp|c)\b/g) ?? [])
      .map((name) => resolve(folder, name))
      .filter((path) => known.has(path));
  return (part, folder) => {
    const program = String(
      part.python?.source ?? part.python ?? part.path ?? part.source ?? part["shared-library"] ?? "",
    );
    if (program === "shell" || program === "dynamic") return [];
    const script = [program, ...String(part.args ?? "").split(" ")].find((word) => word.endsWith(".py"));
    if (script) return [resolve(folder, script)].filter((path) => known.has(path));
    const [name, build] = [basename(program), String(part.build ?? "")];
    const installed = /pip install (?:-e )?(\S+)\s*$/.exec(build)?.[1];
    const crate = crates.get(name) ?? crates.get(name.replaceAll("_", "-"));
    if (crate) return inside(join(crate, "src"), ".rs");
    if (installed) return inside(resolve(folder, installed), ".py");
    const target = new RegExp(`add_(?:executable|library)\\(\\s*${name.replace(/\W/g, ".")}\\s[^)]*`);
    const near = lists.filter((path) => path.startsWith(folder + sep));
    return [
      ...cSources(build, folder),
      ...near.flatMap((path) => cSources(target.exec(read(path))?.[0] ?? "", dirname(path))),
    ];
  };
}

/** What must stand on the line of a quoted name, or on the line before. */
const USES = {
  input: (line) => /[=!]=|=>|\bcase\b| in |cmp\(|starts_?with/.test(line),
  output: (line, before) => /send\w*\(|DataId|out\w* *(\[\])? *=/i.test(line) || /send\w*\([^)]*$/.test(before),
  env: (line, before) => /getenv|environ|env::var/.test(line) || /(getenv|environ\.get|var)\($/.test(before),
};

/** The language of the file in which the code uses this name, if it does. */
export function languageUsing(kind, name, sources) {
  const uses = (path) => {
    const lines = read(path)
      .replace(/"""[\s\S]*?"""|\/\*[\s\S]*?\*\/|^\s*(#|\/\/).*/gm, "")
      .split(/\r?\n/);
    const quotes = (line) => line.includes(`"${name}"`) || line.includes(`'${name}'`);
    return lines.some((line, index) => quotes(line) && USES[kind](line, lines[index - 1] ?? ""));
  };
  return LANGUAGES[extname(sources.find(uses) ?? "")];
}
