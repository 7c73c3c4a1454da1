// Keeps results under a hash of all that they came from: in memory, and for the commands on disk too.
import type { Files } from "../source/files";
import { sha256 } from "./digest";

/** Where results outlive the process, as JSON texts. It may lose any of them, and never fails. */
export interface DiskCache {
  load(key: string): string | undefined;
  save(key: string, json: string): void;
}

/** A server runs for days, so what it keeps has a bound. */
const MAX_CHARACTERS = 32 * 2 ** 20;

export function contentStore(disk?: DiskCache): Files["stored"] {
  const kept = new Map<string, unknown>();
  let characters = 0;
  return <T>(keyParts: readonly string[], compute: () => T): T => {
    // With the lengths, no two lists of parts give the same bytes.
    const key = sha256([`${keyParts.map((part) => part.length)}\n`, ...keyParts]);
    if (kept.has(key)) return kept.get(key) as T;
    let json = disk?.load(key);
    if (json === undefined) {
      json = JSON.stringify({ value: compute() });
      disk?.save(key, json);
    }
    // A new result also goes through JSON, so that it cannot differ from a loaded one.
    const { value } = JSON.parse(json) as { value: T };
    characters += json.length + key.length;
    if (characters > MAX_CHARACTERS) {
      kept.clear();
      characters = json.length;
    }
    kept.set(key, value);
    return value;
  };
}
