// From our places to the protocol's. Both count UTF-16 units; the protocol counts from 0.
import { dirname, join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Lsp from "vscode-languageserver-protocol";
import { type Location, locate, type Span } from "../source/file";
import { isInside, upwardsFrom } from "../source/files";
import { memoize } from "../source/memo";
import type { Buffers, OpenFile } from "./buffers";

/** A file as the editor knows it. */
interface Target {
  readonly uri: string;
  readonly open: OpenFile | undefined;
}

/** For one request on the file `origin`. */
export class Places {
  readonly targetOf = memoize((path: string): Target => this.#find(this.buffers.realPathOf(path)));

  constructor(
    readonly buffers: Buffers,
    readonly origin: OpenFile,
  ) {}

  ofSpan(span: Span): Lsp.Location {
    return this.#convert(span.file.path, locate(span));
  }

  /** `folder` is what the names in its report are relative to. */
  ofLocation(location: Location, folder: string): Lsp.Location {
    return this.#convert(resolve(folder, location.file), location);
  }

  #convert(path: string, { line, column, end_line, end_column }: Location): Lsp.Location {
    const { uri, open } = this.targetOf(path);
    const position = (row: number, character: number): Lsp.Position => ({
      line: row - 1,
      character: character - 1 + (row === 1 && open ? open.markWidth : 0),
    });
    return { uri, range: { start: position(line, column), end: position(end_line, end_column) } };
  }

  #find(realPath: string): Target {
    const { buffers, origin } = this;
    const open = [...buffers.all(), origin].findLast((file) => file.realPath === realPath);
    if (open) return { uri: open.uri, open };
    // In a project that was opened through a link, the real path would look like a file from elsewhere.
    const folder = upwardsFrom(dirname(origin.path)).find((each) => isInside(buffers.realPathOf(each), realPath));
    const path = folder ? join(folder, relative(buffers.realPathOf(folder), realPath)) : realPath;
    return { uri: pathToFileURL(path).href, open };
  }
}
