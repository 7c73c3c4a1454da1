import { resolve } from "node:path";
import {
  CodeActionKind,
  createConnection,
  type Diagnostic,
  DiagnosticSeverity,
  DidChangeWatchedFilesNotification,
  MarkupKind,
  type ServerCapabilities,
  type TextDocumentPositionParams,
  TextDocumentSyncKind,
  TextDocuments,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { findingsIn } from "../api/reports";
import { VERSION } from "../api/version";
import { locate } from "../source/file";
import { dataflowSetting } from "../workspace/dataflow-setting";
import type { Options } from "../workspace/options";
import { complete } from "./completion";
import { locationOf, rangeOf } from "./convert";
import { diagnosticFor, FIRST_LINE, quickFixes } from "./diagnostics";
import { elementAt } from "./element";
import { OpenGraphs } from "./graphs";
import { definitionOf, hoverText } from "./navigation";

/** Keystrokes that come faster than this share one validation. */
const PAUSE_MS = 20;

const capabilities: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  completionProvider: { triggerCharacters: [" ", "/"] },
  hoverProvider: true,
  definitionProvider: true,
};

export function serve(options: Options): void {
  const connection = createConnection(process.stdin, process.stdout);
  const documents = new TextDocuments(TextDocument);
  const absolute = (path: string | undefined) => path && resolve(path);
  const python = options.python?.includes("/") ? resolve(options.python) : options.python;
  const graphs = new OpenGraphs({ ...options, python, root: absolute(options.root), config: absolute(options.config) });
  const timers = new Map<string, NodeJS.Timeout>();

  const diagnose = (document: TextDocument): Diagnostic[] => {
    try {
      const graph = graphs.of(document);
      return graph ? findingsIn(graph.inspection.report).map((item) => diagnosticFor(item, graph.origin)) : [];
    } catch (error) {
      const message = `This graph was not checked: ${error instanceof Error ? error.message : String(error)}`;
      return [{ range: FIRST_LINE, severity: DiagnosticSeverity.Error, source: "graphvet", message }];
    }
  };

  const publishSoon = (uri: string): void => {
    const publish = (): void => {
      timers.delete(uri);
      const document = documents.get(uri);
      void connection.sendDiagnostics({
        uri,
        version: document?.version,
        diagnostics: document ? diagnose(document) : [],
      });
    };
    graphs.forget(uri);
    clearTimeout(timers.get(uri));
    timers.set(uri, setTimeout(publish, PAUSE_MS));
  };

  /** A bad config is shown as a diagnostic, so a request has nothing to add. */
  const graphAt = (uri: string) => {
    try {
      const document = documents.get(uri);
      return document && graphs.of(document);
    } catch {
      return undefined;
    }
  };

  const cursorAt = ({ textDocument, position: { line, character } }: TextDocumentPositionParams) => {
    const graph = graphAt(textDocument.uri);
    if (!graph || !("flow" in graph.inspection.examined)) return undefined;
    const { file, examined } = graph.inspection;
    const offset = Math.min(file.offsetAt(line + 1, character + 1), file.lineEnd(line + 1));
    return { ...graph, offset, flow: examined.flow, element: examined.flow && elementAt(examined.flow, offset) };
  };

  let canWatch = false;
  connection.onInitialize((client) => {
    canWatch = client.capabilities?.workspace?.didChangeWatchedFiles?.dynamicRegistration === true;
    return { capabilities, serverInfo: { name: "graphvet", version: VERSION } };
  });
  connection.onInitialized(() => {
    const watchers = [{ globPattern: "**/*.{yaml,yml,toml,json}" }];
    // Without a watcher, saves in the editor still revalidate.
    if (canWatch) connection.client.register(DidChangeWatchedFilesNotification.type, { watchers }).catch(() => {});
  });

  const revalidateAll = (): void => documents.keys().forEach(publishSoon);
  connection.onDidChangeWatchedFiles(revalidateAll);
  documents.onDidChangeContent(({ document }) => publishSoon(document.uri));
  documents.onDidClose(({ document }) => publishSoon(document.uri));

  connection.onCodeAction(({ textDocument, range }) => {
    const graph = graphAt(textDocument.uri);
    return graph ? quickFixes(findingsIn(graph.inspection.report), range, graph.origin) : [];
  });
  connection.onCompletion((request) => {
    const cursor = cursorAt(request);
    return cursor
      ? complete(
          cursor.inspection.file,
          cursor.offset,
          dataflowSetting(cursor.inspection.workspace, cursor.inspection.project),
        )
      : [];
  });
  connection.onHover((request) => {
    const { element, flow } = cursorAt(request) ?? {};
    const value = element && flow && hoverText(element, flow);
    return element && value
      ? { contents: { kind: MarkupKind.PlainText, value }, range: rangeOf(locate(element.at)) }
      : null;
  });
  connection.onDefinition((request) => {
    const cursor = cursorAt(request);
    const target = cursor?.element && definitionOf(cursor.element);
    return cursor && target ? locationOf(target, cursor.origin) : null;
  });

  documents.listen(connection);
  // In place of the handler that `documents` has just set, which hears only of files that are open.
  connection.onDidSaveTextDocument(revalidateAll);
  connection.listen();
}
