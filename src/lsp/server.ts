import { resolve } from "node:path";
import * as lsp from "vscode-languageserver-protocol";
import { VERSION } from "../api/version";
import type { Host, HostAt } from "../host/host";
import type { Options } from "../workspace/options";
import { Session } from "./connection";
import { Documents } from "./documents";
import { FILES_NOTIFICATION, type InitializationOptions } from "./protocol";
import { answerRequests, REQUEST_CAPABILITIES } from "./requests";
import { readSettings } from "./settings";

interface ServerOptions extends Options {
  readonly clientProcessId?: string;
}

/** Each graph is checked from its own folder, so a flag's path must not depend on the working directory. */
function withAbsolutePaths(options: Options, host: Host): Options {
  const absolute = (path: string | undefined) => path && resolve(path);
  const { root, config, hubIndex, dotenv, python } = options;
  const isPath = python && (/[\\/]/.test(python) || host.kind(resolve(python)) === "folder");
  return {
    ...options,
    root: absolute(root),
    config: absolute(config),
    hubIndex: absolute(hubIndex),
    dotenv: absolute(dotenv),
    python: isPath ? resolve(python) : python,
  };
}

/** A project's own `.venv` may hold any program under the name of Python. */
function startingNothing(host: Host): Host {
  const reason = "was not started, because the editor does not trust this folder";
  return {
    ...host,
    searchPath: () => reason,
    prepareSearchPath: async () => {},
    git: () => ({ ok: false, output: "", error: `git ${reason}` }),
  };
}

function followDocuments({ connection }: Session, documents: Documents): void {
  connection.onNotification(lsp.DidOpenTextDocumentNotification.type, (params) => documents.open(params.textDocument));
  connection.onNotification(lsp.DidChangeTextDocumentNotification.type, (params) => documents.change(params));
  connection.onNotification(lsp.DidCloseTextDocumentNotification.type, (params) =>
    documents.close(params.textDocument.uri),
  );
  connection.onNotification(lsp.DidSaveTextDocumentNotification.type, () => documents.recheck(documents.all()));
  connection.onNotification(lsp.DidChangeWatchedFilesNotification.type, () => documents.watcher.hurry());
}

/** The client's events only make the next poll come sooner. */
function askForFileEvents(session: Session): void {
  const { method } = lsp.DidChangeWatchedFilesNotification;
  const registrations = [{ id: method, method, registerOptions: { watchers: [{ globPattern: "**/*" }] } }];
  void session.send((connection) => connection.sendRequest(lsp.RegistrationRequest.type, { registrations }));
}

export function serve(options: ServerOptions, hostAt: HostAt): void {
  const session = new Session();
  const { connection } = session;
  if (Number(options.clientProcessId) > 0) session.endWith(Number(options.clientProcessId));
  connection.onRequest(
    lsp.InitializeRequest.type,
    ({ processId, capabilities, initializationOptions }): lsp.InitializeResult => {
      const client: lsp.ClientCapabilities = capabilities ?? {};
      const given: InitializationOptions = initializationOptions ?? {};
      const settings = readSettings(given);
      const documents = new Documents(
        given.trusted === false ? (folder) => startingNothing(hostAt(folder)) : hostAt,
        withAbsolutePaths({ ...options, ...settings.options }, hostAt(".")),
        {
          diagnostics: (diagnostics) => session.notify(lsp.PublishDiagnosticsNotification.method, diagnostics),
          files: (files) => given.listsFiles && session.notify(FILES_NOTIFICATION, files),
        },
      );
      followDocuments(session, documents);
      answerRequests(session, documents, client);
      connection.onNotification(lsp.InitializedNotification.type, () => {
        if (client.workspace?.didChangeWatchedFiles?.dynamicRegistration) askForFileEvents(session);
        for (const message of settings.problems) session.show(lsp.MessageType.Error, message);
      });
      if (processId && processId > 0) session.endWith(processId);
      session.begin();
      const textDocumentSync = { openClose: true, change: lsp.TextDocumentSyncKind.Incremental, save: true } as const;
      // The protocol allows the longer form only to a client that asks before it renames.
      const renameProvider = client.textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true;
      return {
        capabilities: { ...REQUEST_CAPABILITIES, renameProvider, textDocumentSync },
        serverInfo: { name: "graphvet", version: VERSION },
      };
    },
  );
  connection.listen();
}
