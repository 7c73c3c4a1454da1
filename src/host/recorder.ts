// Notes what a check reads and looks for, so that nobody keeps a second list of that.
import { resolve } from "node:path";
import { SourceFile, Unreadable } from "../source/file";
import type { FileQuestions, Files, Recorded, Recording } from "../source/files";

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
      const answers = recording.answers.get(question) ?? new Map();
      if (!answers.has(path)) recording.answers.set(question, answers.set(path, { answer, options }));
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
  if (answer instanceof Unreadable) return `\0${answer.detail} ${answer.asUtf16?.content}`;
  return Array.isArray(answer) ? JSON.stringify(answer) : answer;
}

/** Compares content, where a time stamp would be cheaper, so that no quick save can leave a stale verdict behind. */
export function hasSameAnswers({ answers }: Recording, files: FileQuestions): boolean {
  for (const [question, paths] of answers) {
    for (const [path, { answer, options }] of paths) {
      if (comparable(files[question](path, options)) !== comparable(answer)) return false;
    }
  }
  return true;
}
