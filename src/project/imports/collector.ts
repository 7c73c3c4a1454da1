import { quoted } from "../../findings/wording";
import { type SourceFile, Unreadable } from "../../source/file";
import type { Files } from "../../source/files";
import { isBinary, MAX_FILE_SIZE } from "../build-file";
import type { CodeStart } from "../code-start";

/** Gathers the files of a source, each once. */
export class Collector {
  /** It grows while a follower walks it. */
  readonly found: SourceFile[] = [];
  /** Those that the program only imports: Python modules, and the files of other crates. */
  readonly libraries = new Set<SourceFile | undefined>();
  readonly unread: { path: string; reason: string }[] = [];
  readonly modules = new Map<string, SourceFile | undefined>();
  readonly roots = new Map<string, readonly string[]>();
  readonly starts: readonly SourceFile[];
  readonly #byRealPath = new Map<string, SourceFile | undefined>();

  constructor(
    readonly start: CodeStart,
    readonly files: Files,
    readonly maxFiles: number,
  ) {
    this.starts = start.files.flatMap((path) => this.add(path) ?? []);
  }

  isFile(path: string): boolean {
    return this.files.kind(path) === "file";
  }

  add(path: string): SourceFile | undefined {
    // A link to a folder above would otherwise give one file endless names.
    const real = this.files.realPath(path) ?? path;
    if (!this.#byRealPath.has(real)) this.#byRealPath.set(real, this.#read(path));
    return this.#byRealPath.get(real);
  }

  miss(path: string, problem: string): undefined {
    this.unread.push({ path, reason: `${quoted(this.files.nameOf(path))} ${problem}` });
  }

  #read(path: string): SourceFile | undefined {
    if (this.found.length >= this.maxFiles) return this.miss(path, `is past the limit of ${this.maxFiles} files`);
    const file = this.files.read(path, { maxSize: MAX_FILE_SIZE });
    if (file instanceof Unreadable) return this.miss(path, `was not read (${file.detail})`);
    if (isBinary(file)) return this.miss(path, "is not text");
    this.found.push(file);
    return file;
  }
}
