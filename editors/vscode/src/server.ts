// Runs the bundled language server with the user's settings.
import * as vscode from "vscode";
import {
  DidChangeTextDocumentNotification,
  DidCloseTextDocumentNotification,
  DidOpenTextDocumentNotification,
  LanguageClient,
  State,
  TextDocumentSyncKind,
  TransportKind,
} from "vscode-languageclient/node";
import {
  type InitializationOptions,
  PICTURE_REQUEST,
  type Picture,
  type PictureParams,
} from "../../../src/lsp/protocol";

const GRAPH_FILES = [{ scheme: "file", pattern: "**/*.{yaml,yml,json}" }];
/** The server sees their unsaved text, but adds no feature to them. */
const OTHER_FILES = [{ scheme: "file", pattern: "**/*.{toml,cfg,txt,cmake,py,rs,c,cc,cpp,cxx,h,hh,hpp}" }];

function flagsFromSettings(folder: string | undefined): string[] {
  const settings = vscode.workspace.getConfiguration("graphvet");
  return ["root", "dora", "python"].flatMap((name) => {
    const value = String(settings.get(name) ?? "").replaceAll("${workspaceFolder}", () => folder ?? ".");
    return value === "" || (name === "dora" && value === "auto") ? [] : [`--${name}=${value}`];
  });
}

function shareOtherFiles(client: LanguageClient): void {
  const registerOptions = { documentSelector: OTHER_FILES, syncKind: TextDocumentSyncKind.Incremental } as const;
  client.getFeature(DidOpenTextDocumentNotification.method).register({ id: "other-open", registerOptions });
  client.getFeature(DidChangeTextDocumentNotification.method).register({ id: "other-change", registerOptions });
  client.getFeature(DidCloseTextDocumentNotification.method).register({ id: "other-close", registerOptions });
}

export class Server {
  readonly #checked = new vscode.EventEmitter<vscode.Uri>();
  readonly #log = vscode.window.createOutputChannel("graphvet", { log: true });
  /** Starts and stops wait for each other. */
  #client: Promise<LanguageClient | undefined> = Promise.resolve(undefined);

  /** A file has a new verdict, because it or something that it depends on has changed. */
  readonly onDidCheck = this.#checked.event;

  constructor(readonly module: string) {}

  async restart(): Promise<void> {
    this.#client = this.stop().then(() => this.#start());
    await this.#client;
  }

  async stop(): Promise<void> {
    // One that does not stop in time is ended by the library.
    await (await this.#client)?.dispose().catch(() => {});
  }

  async picture(uri: vscode.Uri, clocks: boolean): Promise<Picture> {
    const client = await this.#client;
    if (!client?.isRunning()) return { problem: "The server is not running. See graphvet in the Output view." };
    // The server knows only open files, and the picture may outlive its editor.
    await vscode.workspace.openTextDocument(uri);
    const params: PictureParams = { textDocument: { uri: uri.toString() }, clocks };
    const picture = await client.sendRequest<Picture | null>(PICTURE_REQUEST, params);
    return picture ?? { problem: "This file is neither a dataflow nor a campaign." };
  }

  async #start(): Promise<LanguageClient | undefined> {
    const cwd = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
    const initializationOptions: InitializationOptions = { trusted: vscode.workspace.isTrusted };
    const client = new LanguageClient(
      "graphvet",
      {
        module: this.module,
        args: ["lsp", ...flagsFromSettings(cwd)],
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
    client.onDidChangeState(
      ({ newState }) => newState === State.Running && queueMicrotask(() => shareOtherFiles(client)),
    );
    try {
      await client.start();
      return client;
    } catch {
      // The library has told the user.
      return undefined;
    }
  }
}
