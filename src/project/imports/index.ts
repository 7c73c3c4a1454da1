// From the place where a program's code begins to all the project's files that it uses.
import type { Source } from "../../code/source";
import type { SourceFile } from "../../source/file";
import { cached, type Files } from "../../source/files";
import type { CodeStart } from "../code-start";
import { followIncludes } from "./c";
import { Collector } from "./collector";
import { PythonImports } from "./python";
import { RustImports } from "./rust";

const MAX_FILES = 200;

function followerOf(collector: Collector, starts: readonly SourceFile[]): { follow(file: SourceFile): void } {
  if (collector.start.language === "c") return { follow: (file) => followIncludes(file, collector) };
  return collector.start.language === "rust" ? new RustImports(collector) : new PythonImports(collector, starts);
}

function collect(start: CodeStart, files: Files, maxFiles: number): Source {
  const collector = new Collector(start, files, maxFiles);
  const starts = start.files.flatMap((path) => collector.add(path) ?? []);
  const follower = followerOf(collector, starts);
  // The list grows while it is walked.
  for (const file of collector.found) follower.follow(file);
  const { language, isOperator, isModule, entry } = start;
  const libraries = collector.found.filter((file) => collector.libraries.has(file));
  const { found, modules, roots, unread } = collector;
  return {
    language,
    isOperator,
    isModule,
    entry,
    starts,
    libraries,
    files: found,
    modules,
    roots,
    unread,
  };
}

/** The same object for as long as its files are unchanged, so that what is known about it is kept too. */
export function readSource(start: CodeStart, files: Files, maxFiles = MAX_FILES): Source {
  const key = JSON.stringify(["source", maxFiles, start, [...(start.crates ?? [])]]);
  return cached(files, key, (own) => collect(start, own, maxFiles));
}
