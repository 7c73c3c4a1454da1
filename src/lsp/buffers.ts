// The files that are open in the editor, with their unsaved text.

import { fileURLToPath } from "node:url";
import type { TextDocumentItem } from "vscode-languageserver-protocol";
import { type Position, TextDocument, type TextDocumentContentChangeEvent } from "vscode-languageserver-textdocument";
import { orNothing } from "../host/disk";
import type { Host } from "../host/host";
import { overlay } from "../host/overlay";
import { BYTE_ORDER_MARK } from "../source/file";
import { destinationOf, type Files } from "../source/files";

export class OpenFile {
  readonly #document: TextDocument;

  /** `path` is as the editor spells it, and `realPath` has its links followed. */
  constructor(
    { uri, languageId, version, text }: TextDocumentItem,
    readonly path: string,
    readonly realPath: string,
  ) {
    this.#document = TextDocument.create(uri, languageId, version, text);
  }

  get uri(): string {
    return this.#document.uri;
  }

  get version(): number {
    return this.#document.version;
  }

  get content(): string {
    return this.#document.getText();
  }

  /** Most editors remove a byte order mark. One that sends it also counts it as a column, which we do not. */
  get markWidth(): number {
    return this.content.startsWith(BYTE_ORDER_MARK) ? 1 : 0;
  }

  /** As a `SourceFile` counts it. */
  offsetAt(position: Position): number {
    return Math.max(0, this.#document.offsetAt(position) - this.markWidth);
  }

  change(changes: readonly TextDocumentContentChangeEvent[], version: number): void {
    const document = this.#document;
    // `update` would take a line past the end at its word, and lose track of where lines start.
    const inside = (position: Position): Position => document.positionAt(document.offsetAt(position));
    TextDocument.update(document, [], version);
    for (const change of changes) {
      const range = "range" in change &&
        change.range && { start: inside(change.range.start), end: inside(change.range.end) };
      TextDocument.update(document, [{ text: change.text, ...(range && { range }) }], version);
    }
  }
}

const pathOf = orNothing(fileURLToPath);

export class Buffers {
  constructor(
    readonly disk: Files,
    readonly all: () => OpenFile[],
  ) {}

  /** Nothing for a document that is no local file. */
  fileFor(item: TextDocumentItem): OpenFile | undefined {
    const path = pathOf(item.uri);
    return path && typeof item.text === "string" ? new OpenFile(item, path, this.realPathOf(path)) : undefined;
  }

  realPathOf(path: string): string {
    return destinationOf(path, this.disk) ?? path;
  }

  /** The host as it would be after "save all". */
  over(host: Host): Host {
    return overlay(host, new Map(this.all().map(({ realPath, content }) => [realPath, content])));
  }
}
