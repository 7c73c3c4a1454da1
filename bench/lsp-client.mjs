// A small editor, for the tests and the fuzzer. It keeps its own buffers, and applies edits with code of its own.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import {
  createProtocolConnection,
  StreamMessageReader,
  StreamMessageWriter,
} from "vscode-languageserver-protocol/node";

const CLI = join(import.meta.dirname, "..", "dist", "graphvet.js");

export const MODERN_CLIENT = {
  workspace: { workspaceEdit: { documentChanges: true } },
  textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport: true }, rename: { prepareSupport: true } },
};

function linesOf(text) {
  const lines = [];
  let start = 0;
  for (const { index, 0: lineBreak } of text.matchAll(/\r\n?|\n/g)) {
    lines.push({ start, end: index });
    start = index + lineBreak.length;
  }
  return [...lines, { start, end: text.length }];
}

/** As the specification says, a position past the end means the end. */
export function offsetAt(text, { line, character }) {
  const row = linesOf(text)[line];
  return row ? Math.min(row.start + character, row.end) : text.length;
}

export function positionAt(text, offset) {
  const lines = linesOf(text);
  const line = lines.findLastIndex(({ start }) => start <= offset);
  return { line, character: Math.min(offset, lines[line].end) - lines[line].start };
}

export const textIn = (text, { start, end }) => text.slice(offsetAt(text, start), offsetAt(text, end));

export function applyEdits(text, edits) {
  const sorted = edits
    .map(({ range, newText }) => ({ start: offsetAt(text, range.start), end: offsetAt(text, range.end), newText }))
    .sort((a, b) => a.start - b.start);
  let [result, copied] = ["", 0];
  for (const { start, end, newText } of sorted) {
    if (start < copied) throw new Error("the edits overlap");
    result += text.slice(copied, start) + newText;
    copied = end;
  }
  return result + text.slice(copied);
}

export class Editor {
  /** By URI: `{text, version}`. */
  buffers = new Map();
  messages = [];
  #published = new Map();
  #onPublish = () => {};

  static async start(root, { args = [], capabilities = MODERN_CLIENT, initializationOptions, node = [] } = {}) {
    const editor = new Editor(root, spawn(process.execPath, [...node, CLI, "lsp", "--stdio", ...args], { cwd: root }));
    await editor.connection.sendRequest("initialize", {
      processId: null,
      rootUri: null,
      capabilities,
      initializationOptions,
    });
    await editor.connection.sendNotification("initialized", {});
    return editor;
  }

  constructor(root, server) {
    Object.assign(this, { root, server });
    this.connection = createProtocolConnection(
      new StreamMessageReader(server.stdout),
      new StreamMessageWriter(server.stdin),
    );
    this.connection.onNotification("window/showMessage", ({ message }) => this.messages.push(message));
    this.connection.onNotification("textDocument/publishDiagnostics", (published) => {
      this.#published.set(published.uri, published);
      this.#onPublish();
    });
    server.on("exit", () => this.connection.dispose());
    this.connection.listen();
  }

  uriOf(name) {
    return pathToFileURL(join(this.root, name)).href;
  }

  /** Like real editors, it drops a byte order mark when it loads a file. */
  #textAt(uri) {
    return this.buffers.get(uri)?.text ?? readFileSync(fileURLToPath(uri), "utf8").replace(/^\uFEFF/, "");
  }

  textOf(name) {
    return this.#textAt(this.uriOf(name));
  }

  #open(uri, text = this.#textAt(uri)) {
    this.#published.delete(uri);
    this.buffers.set(uri, { text, version: 1 });
    const textDocument = { uri, languageId: "plaintext", version: 1, text };
    return this.connection.sendNotification("textDocument/didOpen", { textDocument });
  }

  open(name, text) {
    return this.#open(this.uriOf(name), text);
  }

  close(name) {
    this.buffers.delete(this.uriOf(name));
    return this.connection.sendNotification("textDocument/didClose", { textDocument: { uri: this.uriOf(name) } });
  }

  #change(uri, contentChanges) {
    const buffer = this.buffers.get(uri);
    for (const { range, text } of contentChanges) {
      buffer.text = range ? applyEdits(buffer.text, [{ range, newText: text }]) : text;
    }
    const textDocument = { uri, version: ++buffer.version };
    return this.connection.sendNotification("textDocument/didChange", { textDocument, contentChanges });
  }

  change(name, ...contentChanges) {
    return this.#change(this.uriOf(name), contentChanges);
  }

  request(method, name, params) {
    return this.connection.sendRequest(method, { textDocument: { uri: this.uriOf(name) }, ...params });
  }

  /** Asks at the `‸` in `marked`, which is a piece of the buffer. */
  at(method, name, marked, params) {
    const text = this.textOf(name);
    const start = text.indexOf(marked.replace("‸", ""));
    if (start < 0) throw new Error(`${name} does not hold ${marked}`);
    const position = positionAt(text, start + marked.indexOf("‸"));
    return this.request(`textDocument/${method}`, name, { position, ...params });
  }

  fixes(name, kind = "quickfix") {
    const range = { start: { line: 0, character: 0 }, end: { line: 1e6, character: 0 } };
    return this.request("textDocument/codeAction", name, { range, context: { diagnostics: [], only: [kind] } });
  }

  /** Opens the files that are not open, as editors do. */
  async apply({ documentChanges }) {
    for (const { textDocument, edits } of documentChanges) {
      const { uri, version } = textDocument;
      if (version !== (this.buffers.get(uri)?.version ?? null)) throw new Error(`the edit is for version ${version}`);
      if (version === null) await this.#open(uri);
      await this.#change(uri, [{ text: applyEdits(this.#textAt(uri), edits) }]);
    }
  }

  /** The diagnostics of the buffer as it is now, as soon as `areAwaited` accepts them. */
  async diagnostics(name, areAwaited = () => true) {
    const uri = this.uriOf(name);
    for (;;) {
      const { version, diagnostics } = this.#published.get(uri) ?? {};
      if (version === this.buffers.get(uri).version && areAwaited(diagnostics)) return diagnostics;
      await new Promise((resolve) => {
        this.#onPublish = resolve;
      });
    }
  }

  stop() {
    this.server.kill();
  }
}
