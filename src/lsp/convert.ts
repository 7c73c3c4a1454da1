// Between our places and the protocol's. Both count UTF-16 units; the protocol counts from 0.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Lsp from "vscode-languageserver/node";
import { type Location, locate, type Span } from "../source/file";

export function rangeOf({ line, column, end_line, end_column }: Location): Lsp.Range {
  return { start: { line: line - 1, character: column - 1 }, end: { line: end_line - 1, character: end_column - 1 } };
}

/** The document's own URI is kept as the editor spells it. */
export interface Origin {
  readonly uri: string;
  readonly path: string;
  /** What the other names in a report are relative to. */
  readonly folder: string;
}

export function uriOf(name: string, { uri, path, folder }: Origin): string {
  return resolve(folder, name) === path ? uri : pathToFileURL(resolve(folder, name)).href;
}

export function locationOf(span: Span, origin: Origin): Lsp.Location {
  return { uri: uriOf(span.file.path, origin), range: rangeOf(locate(span)) };
}
