import type { Files, ReadOptions, Recorded, Recording } from "../source/files";
import type { Host } from "./host";
import { hasSameAnswers, record, withParts, wrapQuestions } from "./recorder";

/** The values that `cached` keeps. It outlives the snapshots that share it. */
export type Cache = Map<string, Recorded<unknown>>;

/** The host as one check sees it: each question is asked once, so proving a fix costs no further reads. */
export function snapshot(host: Host, cache: Cache = new Map()): Host {
  const tables: Map<string, unknown>[] = [];
  const current = new Set<Recording>();
  const isCurrent = (recording: Recording): boolean => {
    if (current.has(recording)) return true;
    const parts = [...withParts(recording)];
    if (!parts.every((part) => current.has(part) || hasSameAnswers(part, view))) return false;
    for (const part of parts) current.add(part);
    return true;
  };
  const view: Host = {
    ...host,
    ...wrapQuestions(host, (ask) => {
      const answers = new Map<string, unknown>();
      tables.push(answers);
      return (path, options?: ReadOptions) => {
        // Only the graph itself is read under a name. A long run must not hold every graph in memory.
        if (options?.name !== undefined) return ask(path, options);
        const key = options?.maxSize ? `${options.maxSize} ${path}` : path;
        const known = answers.get(key);
        if (known !== undefined || answers.has(key)) return known;
        const answer = ask(path, options);
        answers.set(key, answer);
        return answer;
      };
    }),
    recall<T>(key: string, load: (files: Files) => T): Recorded<T> {
      const kept = cache.get(key) as Recorded<T> | undefined;
      if (kept && isCurrent(kept.recording)) return kept;
      const loaded = record(view, load);
      cache.set(key, loaded);
      current.add(loaded.recording);
      return loaded;
    },
    write(path, content) {
      host.write(path, content);
      for (const answers of tables) answers.clear();
      current.clear();
    },
  };
  return view;
}
