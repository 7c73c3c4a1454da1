// The open pictures, and the events that they follow.
import * as vscode from "vscode";
import type { PanelState } from "./messages";
import { GraphPanel } from "./panel";
import type { Server } from "./server";

const VIEW_TYPE = "graphvet.graph";

/** Where a file is after it, or a folder above it, was renamed. */
function renamed(uri: vscode.Uri, { files }: vscode.FileRenameEvent): vscode.Uri | undefined {
  const move = files.find(({ oldUri }) => `${uri}/`.startsWith(`${oldUri}/`));
  return move?.newUri.with({ path: move.newUri.path + uri.path.slice(move.oldUri.path.length) });
}

export class Panels {
  readonly #all = new Set<GraphPanel>();

  constructor(
    readonly server: Server,
    readonly context: vscode.ExtensionContext,
  ) {
    const forEach =
      <Event>(act: (panel: GraphPanel, event: Event) => unknown) =>
      (event: Event): void => {
        for (const panel of this.#all) act(panel, event);
      };
    context.subscriptions.push(
      server.onDidCheck((uri) => this.#of(uri)?.update()),
      server.onDidChangeState(forEach((panel) => panel.update())),
      vscode.window.onDidChangeTextEditorSelection(
        forEach((panel, { textEditor }) => panel.followCursorOf(textEditor)),
      ),
      vscode.workspace.onDidRenameFiles(
        forEach((panel, event) => panel.showFile(renamed(panel.uri, event) ?? panel.uri)),
      ),
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: async (panel, state: PanelState | undefined) => {
          if (state?.uri) this.#add(panel, vscode.Uri.parse(state.uri));
          else panel.dispose();
        },
      }),
    );
  }

  show(uri: vscode.Uri): void {
    const open = this.#of(uri);
    open?.panel.reveal(undefined, true);
    if (open) return;
    const where = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    // The page holds the last good picture and the user's view of it.
    this.#add(vscode.window.createWebviewPanel(VIEW_TYPE, "Graph", where, { retainContextWhenHidden: true }), uri);
  }

  #of(uri: vscode.Uri): GraphPanel | undefined {
    return [...this.#all].find((panel) => panel.uri.toString() === uri.toString());
  }

  #add(webview: vscode.WebviewPanel, uri: vscode.Uri): void {
    const panel = new GraphPanel(webview, uri, this.server, this.context.extensionUri);
    this.#all.add(panel);
    webview.onDidDispose(() => this.#all.delete(panel));
  }
}
