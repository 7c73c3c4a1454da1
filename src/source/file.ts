import { bisect } from "./bisect";

/** Lines and columns count from 1, columns in UTF-16 units. The end is exclusive. */
export interface Location {
  file: string;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

/** A range in one file, as offsets into its text. */
export interface Span {
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;
}

export const BYTE_ORDER_MARK = "\uFEFF";

export class SourceFile {
  /** The text without its byte order mark, which no editor counts as a column. */
  readonly text: string;
  readonly hasByteOrderMark: boolean;
  #lineStarts: number[] | undefined;

  /** `path` is absolute; `name` is what reports call the file. */
  constructor(
    readonly path: string,
    readonly name: string,
    content: string,
  ) {
    this.hasByteOrderMark = content.startsWith(BYTE_ORDER_MARK);
    this.text = this.hasByteOrderMark ? content.slice(1) : content;
  }

  /** The text as it is saved. */
  get content(): string {
    return this.hasByteOrderMark ? BYTE_ORDER_MARK + this.text : this.text;
  }

  get lineBreak(): string {
    return /\r\n?|\n/.exec(this.text)?.[0] ?? "\n";
  }

  /** The place of a finding that has no better one. */
  get top(): Span {
    return this.span(0, 0);
  }

  span(start: number, end: number): Span {
    return { file: this, start: Math.min(start, this.text.length), end: Math.min(end, this.text.length) };
  }

  withText(text: string): SourceFile {
    return new SourceFile(this.path, this.name, this.hasByteOrderMark ? BYTE_ORDER_MARK + text : text);
  }

  lineOf(offset: number): number {
    return bisect(this.#starts(), (start) => start <= offset) || 1;
  }

  lineStart(line: number): number {
    return this.#starts()[line - 1] ?? this.text.length;
  }

  /** Where a line ends, before its line break. */
  lineEnd(line: number): number {
    const next = this.#starts()[line];
    if (next === undefined) return this.text.length;
    return next - (next > 1 && this.text.startsWith("\r\n", next - 2) ? 2 : 1);
  }

  lineText(line: number): string {
    return this.text.slice(this.lineStart(line), this.lineEnd(line));
  }

  /** A parser may end a span inside a CRLF. */
  columnOf(offset: number): number {
    const line = this.lineOf(offset);
    return Math.min(offset, this.lineEnd(line)) - this.lineStart(line) + 1;
  }

  /** A parser may give a column inside the line break. */
  offsetAt(line: number, column: number): number {
    return Math.min(this.lineStart(line) + column - 1, this.lineEnd(line));
  }

  #starts(): number[] {
    if (!this.#lineStarts) {
      this.#lineStarts = [0];
      const breaks = /\r\n?|\n/g;
      while (breaks.test(this.text)) this.#lineStarts.push(breaks.lastIndex);
    }
    return this.#lineStarts;
  }
}

export function locate({ file, start, end }: Span): Location {
  return {
    file: file.name,
    line: file.lineOf(start),
    column: file.columnOf(start),
    end_line: file.lineOf(end),
    end_column: file.columnOf(end),
  };
}

/** A file that cannot be read or parsed at all. Readers return it; they do not throw it at their callers. */
export class Unreadable {
  constructor(
    readonly at: Span,
    readonly detail: string,
    readonly hint: string,
    /** What a UTF-16 file holds, for the few formats whose own tools read that. */
    readonly asUtf16?: SourceFile,
  ) {}
}

/** For a caller that needs no reason. */
export function ifReadable<T>(value: T | Unreadable): T | undefined {
  return value instanceof Unreadable ? undefined : value;
}
