// Runs the bundled language server with the user's settings.
import { basename } from "node:path";
import * as vscode from "vscode";
import {
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  LanguageClient,
  RenameRequest,
  State,
  TextDocumentSyncKind,
  TransportKind,
} from "vscode-languageclient/node";
import {
  FILES_NOTIFICATION,
  type InitializationOptions,
  type OwnFiles,
  PICTURE_REQUEST,
  type Picture,
  type PictureParams,
  SETTING_NAMES,
  type Settings,
} from "../../../src/lsp/protocol";
import type { View } from "../../../src/report/picture/page-data";

const GRAPH_FILES = [{ scheme: "file", pattern: "**/*.{yaml,yml,json}" }];
/** The server sees their unsaved text, but adds no feature to them. */
const OTHER_FILES = [{ scheme: "file", pattern: "**/*.{toml,cfg,txt,cmake,py,rs,c,cc,cpp,cxx,h,hh,hpp}" }];
const NOT_RUNNING = { problem: "The server is not running. See graphvet in the Output view." };

/** The server checks the values, and names a setting that it refuses. */
export function settingsIn(folder: string | undefined): Settings {
  const settings = vscode.workspace.getConfiguration("graphvet");
  const expanded = (value: unknown): unknown =>
    typeof value === "string" ? value.replaceAll("${workspaceFolder}", () => folder ?? ".") : value;
  return Object.fromEntries(SETTING_NAMES.map((name) => [name, expanded(settings.get(name))]));
}

/** Only our files get Rename Symbol, and only graphs get the button for the picture. */
function offerIn(client: LanguageClient, { graphs, modules }: OwnFiles): void {
  const pathsOf = (uris: readonly string[]): string[] => uris.map((uri) => vscode.Uri.parse(uri).fsPath);
  void vscode.commands.executeCommand("setContext", "graphvet.graphs", pathsOf(graphs));
  // An editor takes a pattern that equals the path as a match, whatever characters are in it.
  const documentSelector = pathsOf([...graphs, ...modules]).map((pattern) => ({ scheme: "file", pattern }));
  const rename = client.getFeature(RenameRequest.method);
  rename.clear();
  const registerOptions = { documentSelector, prepareProvider: true };
  rename.register({ id: "own-rename", registerOptions });
}

function shareOtherFiles(client: LanguageClient): void {
  const registerOptions = { documentSelector: OTHER_FILES, syncKind: TextDocumentSyncKind.Incremental } as const;
  client.getFeature(DidOpenTextDocumentNotification.method).register({ id: "other-open", registerOptions });
  client.getFeature(DidChangeTextDocumentNotification.method).register({ id: "other-change", registerOptions });
  client.getFeature(DidCloseTextDocumentNotification.method).register({ id: "other-close", registerOptions });
}

export class Server {
  readonly #checked = new vscode.EventEmitter<vscode.Uri>();
  readonly #changedState = new vscode.EventEmitter<void>();
  readonly #log = vscode.window.createOutputChannel("graphvet", { log: true });
  /** Starts and stops wait for each other. */
  #client: Promise<LanguageClient | undefined> = Promise.resolve(undefined);

  /** A file has a new verdict, because it or something that it depends on has changed. */
  readonly onDidCheck = this.#checked.event;
  /** The server has started or stopped. */
  readonly onDidChangeState = this.#changedState.event;

  constructor(readonly module: string) {}

  async restart(): Promise<void> {
    this.#client = this.stop().then(() => this.#start());
    await this.#client;
  }

  async stop(): Promise<void> {
    // One that does not stop in time is ended by the library.
    await (await this.#client)?.dispose().catch(() => {});
  }

  /** Always settles. After a problem of the server's, `onDidChangeState` tells when to ask again. */
  async picture(uri: vscode.Uri, { clocks, ports = false }: View): Promise<Picture> {
    try {
      // The server knows only open files, and the picture may outlive its editor.
      await vscode.workspace.openTextDocument(uri);
    } catch {
      return { problem: `${basename(uri.fsPath)} cannot be opened. It may have been moved or deleted.` };
    }
    const client = await this.#client;
    if (!client?.isRunning()) return NOT_RUNNING;
    const params: PictureParams = { textDocument: { uri: uri.toString() }, clocks, ports };
    let listener: vscode.Disposable | undefined;
    // The library may never settle a request to a server that it stops.
    const stopped = new Promise<Picture>((resolve) => {
      listener = client.onDidChangeState(() => resolve(NOT_RUNNING));
    });
    try {
      const picture = await Promise.race([client.sendRequest<Picture | null>(PICTURE_REQUEST, params), stopped]);
      return picture ?? { problem: "This file is neither a dataflow nor a campaign." };
    } catch (error) {
      return { problem: error instanceof Error ? error.message : String(error) };
    } finally {
      listener?.dispose();
    }
  }

  async #start(): Promise<LanguageClient | undefined> {
    const cwd = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
    const initializationOptions: InitializationOptions = {
      ...settingsIn(cwd),
      trusted: vscode.workspace.isTrusted,
      listsFiles: true,
    };
    const client = new LanguageClient(
      "graphvet",
      {
        module: this.module,
        args: ["lsp"],
        transport: TransportKind.stdio,
        options: { cwd },
      },
      {
        documentSelector: GRAPH_FILES,
        initializationOptions,
        outputChannel: this.#log,
        middleware: {
          handleDiagnostics: (uri, diagnostics, next) => {
            next(uri, diagnostics);
            this.#checked.fire(uri);
          },
        },
      },
    );
    // The library also starts the server again after a crash, and forgets the registrations.
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) queueMicrotask(() => shareOtherFiles(client));
      this.#changedState.fire();
    });
    client.onNotification(FILES_NOTIFICATION, (files: OwnFiles) => offerIn(client, files));
    try {
      await client.start();
      return client;
    } catch {
      // The library has told the user.
      return undefined;
    }
  }
}
