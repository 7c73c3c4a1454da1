import { Unreadable } from "../source/file";
import type { Files } from "../source/files";

type Question = (files: Files) => string | undefined;

/**
 * Keeps what `load` made for as long as each file that it read has the same content. Comparing content, where a
 * time stamp would be cheaper, means that no quick save can leave a stale verdict behind.
 */
export function reusable<T>(load: (files: Files) => T): (files: Files) => T {
  let kept: { value: T; answers: Map<Question, string | undefined> } | undefined;
  return (files) => {
    if (kept && [...kept.answers].every(([question, answer]) => question(files) === answer)) return kept.value;
    const answers = new Map<Question, string | undefined>();
    const remember = (question: Question): Files => {
      answers.set(question, question(files));
      return files;
    };
    const value = load({
      ...files,
      kind: (path) => remember((disk) => disk.kind(path)).kind(path),
      list: (path) => remember((disk) => disk.list(path).join("/")).list(path),
      read: (path, options) =>
        remember((disk) => {
          const file = disk.read(path, options);
          return file instanceof Unreadable ? `\0${file.detail}` : file.content;
        }).read(path, options),
    });
    kept = { value, answers };
    return value;
  };
}
