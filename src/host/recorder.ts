// Notes what a check reads and looks for, so that nobody keeps a second list of that.
import { resolve } from "node:path";
import { SourceFile, Unreadable } from "../source/file";
import type { FileQuestions, Files, FolderEntry, Recorded, Recording } from "../source/files";

export type Question = keyof FileQuestions;
type Ask = (path: string, options?: object) => unknown;

const QUESTIONS: readonly Question[] = [
  "read",
  "readStart",
  "digest",
  "kind",
  "isExecutable",
  "realPath",
  "list",
  "entries",
];

/** The questions of `files`, each changed in the same way. */
export function wrapQuestions(files: FileQuestions, wrap: (ask: Ask, question: Question) => Ask): FileQuestions {
  const wrapped: Partial<Record<Question, Ask>> = {};
  for (const question of QUESTIONS) wrapped[question] = wrap(files[question], question);
  return wrapped as FileQuestions;
}

export function emptyRecording(): Recording {
  return { answers: new Map(), parts: new Set() };
}

/** The same host, which also notes each question in `recording`. */
export function recorder<H extends Files>(host: H, recording: Recording): H {
  return {
    ...host,
    ...wrapQuestions(host, (ask, question) => (path, options) => {
      const answer = ask(path, options);
      let answers = recording.answers.get(question);
      if (!answers) {
        answers = new Map();
        recording.answers.set(question, answers);
      }
      if (!answers.has(path)) answers.set(path, { path, answer, options });
      return answer;
    }),
    recall<T>(key: string, load: (files: Files) => T): Recorded<T> {
      const loaded = host.recall(key, load);
      recording.parts.add(loaded.recording);
      return loaded;
    },
  };
}

export function record<T>(files: Files, load: (files: Files) => T): Recorded<T> {
  const recording = emptyRecording();
  return { value: load(recorder(files, recording)), recording };
}

/** A recording and all that it includes. */
export function withParts(recording: Recording): Set<Recording> {
  const all = new Set([recording]);
  for (const { parts } of all) for (const part of parts) all.add(part);
  return all;
}

/** The paths that were asked about, by default with any question, whether or not anything was there. */
export function pathsIn(recording: Recording, questions = QUESTIONS): Set<string> {
  const paths = new Set<string>();
  for (const { answers } of withParts(recording)) {
    for (const question of questions) for (const path of answers.get(question)?.keys() ?? []) paths.add(resolve(path));
  }
  return paths;
}

function comparable(answer: unknown): unknown {
  if (answer instanceof SourceFile) return answer.content;
  if (answer instanceof Unreadable) return `\0${answer.detail}`;
  return answer;
}

function isSame(now: unknown, before: unknown): boolean {
  if (now === before) return true;
  if (!Array.isArray(now) || !Array.isArray(before)) return comparable(now) === comparable(before);
  const isSameEntry = (a: FolderEntry, b: FolderEntry): boolean => a.name === b.name && a.kind === b.kind;
  return (
    now.length === before.length &&
    now.every((item, at) => (typeof item === "string" ? item === before[at] : isSameEntry(item, before[at])))
  );
}

/** Compares content, where a time stamp would be cheaper, so that no quick save can leave a stale verdict behind. */
export function hasSameAnswers({ answers }: Recording, files: FileQuestions): boolean {
  for (const [question, paths] of answers) {
    const ask = files[question];
    for (const { path, answer, options } of paths.values()) if (!isSame(ask(path, options), answer)) return false;
  }
  return true;
}
