import { basename, dirname, resolve } from "node:path";
import { decode } from "../source/decode";
import type { SourceFile } from "../source/file";
import {
  destinationOf,
  type Files,
  type FolderEntry,
  type Recorded,
  type Recording,
  upwardsFrom,
} from "../source/files";
import { memoize } from "../source/memo";
import { sha256 } from "./digest";
import { record, withParts } from "./recorder";

/**
 * The same host with other text in some files: an editor's buffers, or the edits of a fix on trial. A file that is not
 * on the host appears, with its folders.
 */
export function overlay<H extends Files>(host: H, texts: ReadonlyMap<string, SourceFile | string>): H {
  const placeOf = (path: string): string => destinationOf(path, host) ?? destinationOf(resolve(path), host) ?? path;
  const byPlace = new Map(Array.from(texts, ([path, text]) => [placeOf(path), text]));
  const added = new Map<string, Map<string, FolderEntry>>();
  for (const file of byPlace.keys()) {
    for (const path of upwardsFrom(file)) {
      if (host.kind(path)) break;
      const entry: FolderEntry = { name: basename(path), kind: path === file ? "file" : "folder" };
      added.set(dirname(path), (added.get(dirname(path)) ?? new Map()).set(entry.name, entry));
    }
  }
  const textAt = (path: string): SourceFile | string | undefined => texts.get(path) ?? byPlace.get(placeOf(path));
  const contentAt = (path: string): string | undefined => {
    const text = textAt(path);
    return typeof text === "object" ? text.content : text;
  };
  const paths = [...texts.keys()];
  const readsAText = ({ answers }: Recording): boolean =>
    paths.some((path) => answers.get("read")?.has(path) || answers.get("digest")?.has(path));
  const isAffected = memoize((recording: Recording) => added.size > 0 || [...withParts(recording)].some(readsAText));
  const entries = (folder: string): readonly FolderEntry[] | undefined => {
    const more = added.get(placeOf(folder));
    const there = host.entries(folder) ?? (more && host.entries(placeOf(folder)));
    return more ? [...(there ?? []), ...more.values()].sort((a, b) => (a.name < b.name ? -1 : 1)) : there;
  };
  const kind: Files["kind"] = (path) => {
    const place = host.realPath(path) ?? placeOf(path);
    return host.kind(place) ?? (byPlace.has(place) ? "file" : added.has(place) ? "folder" : undefined);
  };
  const withAddedFiles: Partial<Files> = {
    kind,
    entries,
    list: (folder) => entries(folder)?.map(({ name }) => name) ?? [],
    realPath: (path) => host.realPath(path) ?? (kind(path) && placeOf(path)),
  };
  const view: H = {
    ...host,
    ...(added.size > 0 && withAddedFiles),
    read(path: string, options?: Parameters<Files["read"]>[1]) {
      const text = textAt(path);
      if (text === undefined) return host.read(added.size > 0 && !host.kind(path) ? resolve(path) : path, options);
      return typeof text === "string" ? decode(text, path, options?.name ?? host.nameOf(path), options?.maxSize) : text;
    },
    readStart: (path: string) => contentAt(path) ?? host.readStart(path),
    digest(path: string) {
      const content = contentAt(path);
      return content === undefined ? host.digest(path) : sha256([content]);
    },
    recall<T>(key: string, load: (files: Files) => T): Recorded<T> {
      const loaded = host.recall(key, load);
      return isAffected(loaded.recording) ? record(view, load) : loaded;
    },
  };
  return view;
}
