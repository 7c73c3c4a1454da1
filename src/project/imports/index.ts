// From the place where a program's code begins to all the project's files that it uses.
import type { Source } from "../../code/source";
import { cached, type Files } from "../../source/files";
import type { CodeStart } from "../code-start";
import { followIncludes } from "./c";
import { Collector } from "./collector";
import { PythonImports } from "./python";
import { followModules } from "./rust";

const MAX_FILES = 200;

const FOLLOWERS: Record<CodeStart["language"], (collector: Collector) => void> = {
  python: (collector) => new PythonImports(collector).follow(),
  rust: followModules,
  c: followIncludes,
};

function collect(start: CodeStart, disk: Files, maxFiles: number): Source {
  const { language, isOperator = false, isModule, entry } = start;
  const collector = new Collector(start, disk, maxFiles);
  FOLLOWERS[language](collector);
  const { starts, found: files, modules, roots, unread } = collector;
  const libraries = files.filter((file) => collector.libraries.has(file));
  return { language, isOperator, isModule, entry, starts, libraries, files, modules, roots, unread };
}

/** The same object for as long as its files are unchanged, so that what is known about it is kept too. */
export function readSource(start: CodeStart, files: Files, maxFiles = MAX_FILES): Source {
  const key = JSON.stringify(["source", maxFiles, start, [...(start.crates ?? [])]]);
  return cached(files, key, (own) => collect(start, own, maxFiles));
}
