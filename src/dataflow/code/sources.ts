// A source's files and facts, with no graph around it.
import { isPattern } from "../../code/names";
import { factsOf } from "../../code/stored-facts";
import type { CodeStart } from "../../project/code-start";
import { readSource } from "../../project/imports";
import type { Files } from "../../source/files";

/** A hash must cover more than a check needs to read. */
const MAX_LISTED_FILES = 5000;

export interface SourceFiles {
  /** Absolute and sorted. Those that are too large or no text are listed too. */
  readonly paths: readonly string[];
  /** Why the program may use more of the project than `paths`. Empty when the list is complete. */
  readonly incomplete: readonly string[];
}

/** A source with all the project's modules that it imports, wherever in a file the import stands. */
export function sourceFilesOf(start: CodeStart, files: Files): SourceFiles {
  const source = readSource(start, files, MAX_LISTED_FILES);
  const unread = source.unread.filter(({ path }) => files.kind(path) === "file");
  return {
    paths: [...source.files, ...unread].map(({ path }) => path).sort(),
    incomplete: [...source.unread.map(({ reason }) => reason), ...source.doubts],
  };
}

/** The variables without which a program fails at start. */
export function requiredEnvOf(start: CodeStart, files: Files): string[] {
  return factsOf(readSource(start, files), files).requiredEnv.map(({ text }) => text);
}

/** The whole names that a program's code spells out. */
export interface CodeSummary {
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly env: readonly string[];
  readonly requiredEnv: readonly string[];
}

/** `undefined` when the code holds no dora node. */
export function summarizeCode(start: CodeStart, files: Files): CodeSummary | undefined {
  const { hasNode, inputs, outputs, env, requiredEnv } = factsOf(readSource(start, files), files);
  const whole = (names: readonly { text: string }[]): string[] =>
    names.map(({ text }) => text).filter((text) => !isPattern(text));
  if (!hasNode) return undefined;
  return {
    inputs: whole(inputs.names),
    outputs: whole(outputs.names),
    env: whole(env),
    requiredEnv: whole(requiredEnv),
  };
}
