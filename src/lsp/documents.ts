// Keeps the diagnostics of the open files up to date, as their buffers and the disk change.
import { dirname } from "node:path";
import type {
  DidChangeTextDocumentParams,
  PublishDiagnosticsParams,
  TextDocumentItem,
} from "vscode-languageserver-protocol";
import type { HostAt } from "../host/host";
import type { Options } from "../workspace/options";
import { Buffers, type OpenFile } from "./buffers";
import { Checker, type Verdict } from "./checker";
import { diagnosticsFor, type Verdicts } from "./diagnostics";
import type { OwnFiles } from "./protocol";
import { Watcher } from "./watcher";

/** Keystrokes that come faster than this share one check. */
const PAUSE_MS = 20;

interface Publisher {
  diagnostics(params: PublishDiagnosticsParams): void;
  files(files: OwnFiles): void;
}

export class Documents {
  readonly buffers: Buffers;
  readonly watcher: Watcher;
  readonly #checkers = new Map<string, Checker>();
  /** A file that is not here gets its diagnostics even if they are the same as before. */
  readonly #published = new WeakMap<Checker, { verdict: Verdict; text: string }>();
  #publishedFiles = "";
  #timer: NodeJS.Timeout | undefined;

  constructor(
    readonly hostAt: HostAt,
    readonly options: Options,
    readonly publish: Publisher,
  ) {
    this.buffers = new Buffers(hostAt("."), () => this.all().map(({ file }) => file));
    this.watcher = new Watcher(
      () => new Set(this.all().flatMap((checker) => [...checker.paths()])),
      (paths) => this.#changedOnDisk(paths),
    );
  }

  get(uri: string): Checker | undefined {
    return this.#checkers.get(uri);
  }

  all(): Checker[] {
    return [...this.#checkers.values()];
  }

  open(item: TextDocumentItem): void {
    const file = this.buffers.fileFor(item);
    if (!file) {
      this.publish.diagnostics({ uri: item.uri, version: item.version, diagnostics: [] });
      return;
    }
    // An editor's own working directory says nothing about a file, so the root is looked for above the graph.
    this.#checkers.set(file.uri, new Checker(file, this.buffers, this.hostAt(dirname(file.path)), this.options));
    this.#appearedOrLeft(file);
  }

  change({ textDocument: { uri, version }, contentChanges }: DidChangeTextDocumentParams): void {
    const file = this.get(uri)?.file;
    file?.change(contentChanges, version);
    if (file) this.#changed(file);
  }

  close(uri: string): void {
    const file = this.get(uri)?.file;
    this.#checkers.delete(uri);
    this.publish.diagnostics({ uri, diagnostics: [] });
    if (file) this.#appearedOrLeft(file);
    this.#publishSoon();
  }

  /** A buffer with no file behind it also changes what its folders hold. */
  #appearedOrLeft(file: OpenFile): void {
    if (this.buffers.disk.kind(file.realPath)) this.#changed(file);
    else this.recheck(this.all());
  }

  #changed(file: OpenFile): void {
    this.recheck(this.all().filter((checker) => checker.file === file || checker.hasRead(file)));
  }

  recheck(checkers: readonly Checker[]): void {
    for (const checker of checkers) {
      checker.forget();
      this.#published.delete(checker);
    }
    if (checkers.length > 0) this.#publishSoon();
  }

  /** A busy folder must not make the findings flicker. New content is always published: it may change the picture. */
  #changedOnDisk(paths: ReadonlySet<string>): void {
    for (const checker of this.all().filter((each) => each.isOutdatedBy(paths))) {
      if (checker.isOutdatedBy(paths, "read")) this.#published.delete(checker);
      checker.forget();
      this.#publishSoon();
    }
  }

  #publishSoon(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#publishNow(), PAUSE_MS);
  }

  #publishFiles(verdicts: Verdicts): void {
    const urisOf = (kind: Verdict["kind"]): string[] =>
      [...verdicts].flatMap(([{ file }, verdict]) => (verdict.kind === kind ? [file.uri] : []));
    const files = { graphs: urisOf("graph"), modules: urisOf("module") };
    const text = JSON.stringify(files);
    if (text !== this.#publishedFiles) this.publish.files(files);
    this.#publishedFiles = text;
  }

  #publishNow(): void {
    const verdicts = new Map(this.all().map((checker) => [checker, checker.verdict()]));
    this.#publishFiles(verdicts);
    for (const [checker, verdict] of verdicts) {
      const last = this.#published.get(checker);
      // A file that is no graph shows the findings of others, so its own verdict says nothing.
      if (verdict.inspection && last?.verdict === verdict) continue;
      const diagnostics = diagnosticsFor(checker, verdicts);
      const text = JSON.stringify(diagnostics);
      this.#published.set(checker, { verdict, text });
      const { uri, version } = checker.file;
      if (text !== last?.text) this.publish.diagnostics({ uri, version, diagnostics });
    }
  }
}
