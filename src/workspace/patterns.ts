// The path patterns of graphvet.toml. They are those of `.gitignore`, and start at the config's folder.

import { dirname } from "node:path";
import ignore from "ignore";
import { destinationOf, type Files, pathWithin } from "../source/files";
import { memoize } from "../source/memo";
import type { Config } from "./config";

type Configured = { config: Config; configPath: string | undefined; machine: Files };

/** Patterns that git takes in silence, although they cannot mean what their author meant. */
const MISTAKES: readonly [RegExp, string][] = [
  [/^!?[\s/]*$/, "it names nothing; `*` matches every file"],
  [/[\r\n]/, "it has a line break; write one pattern in each string"],
  [/^!?\s/, "it starts with a space"],
  [/^#/, "`#` starts a comment; write `\\#` for the character"],
  [/^!?\.(\/|$)/, "`.` matches nothing; start with `/` for the config's folder, or write `*` for every file"],
  [/(^!?|\/)\.\.?(\/|$)|\/\//, "`.`, `..` and `//` match nothing; write the plain path from the config's folder"],
  [/\\\w|(?<!\\)\\$/, "`\\` escapes the next character; separate folders with `/`"],
  [/(?<!\\)\[[^\]]*$/, "a `[` is not closed; write `\\[` for the character"],
  [/(?<!\\)\{[^{}]*,[^{}]*\}/, "`{a,b}` is not expanded; write one pattern for each name"],
];

export function mistakeIn(pattern: string): string | undefined {
  const ranges = (pattern.match(/(?<!\\)\[[^\]]*\]/g) ?? []).flatMap((set) => set.slice(1, -1).match(/.-./g) ?? []);
  if (ranges.some((range) => range.charAt(0) > range.charAt(2))) return "a range in `[]` runs backwards";
  return MISTAKES.find(([form]) => form.test(pattern))?.[1];
}

const compiled = memoize((patterns: readonly string[]) =>
  ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns),
);

/** A path as the patterns see it, unless it lies outside the config's folder. Either may be named through a link. */
function fromConfig(path: string, configPath: string, files: Files): string | undefined {
  const folder = dirname(configPath);
  const written = pathWithin(folder, path);
  if (written !== undefined) return written;
  const [realFolder, realPath] = [files.realPath(folder), destinationOf(path, files)];
  return realFolder && realPath && pathWithin(realFolder, realPath);
}

/** `suffix` is `/` for a folder. */
export function isExcluded(path: string, suffix: "" | "/", { config, configPath, machine }: Configured): boolean {
  const way = configPath && config.exclude.length > 0 && fromConfig(path, configPath, machine);
  return !!way && compiled(config.exclude).ignores(way + suffix);
}

/** The config as it holds for one graph. For each key, the last override that matches and sets it wins. */
export function withOverrides(graph: string, { config, configPath, machine }: Configured): Config {
  const way = configPath && fromConfig(graph, configPath, machine);
  const applied = { ...config };
  for (const { paths, ...settings } of config.override)
    if (way && compiled(paths).ignores(way)) Object.assign(applied, settings);
  return applied;
}
