import * as vscode from "vscode";
import { GraphPanel } from "./panel";
import { Server } from "./server";

let server: Server | undefined;

/** The files whose editor gets the button for the picture. */
function listGraphs(): void {
  const paths = vscode.workspace.textDocuments
    .filter(
      (document) => /\.(ya?ml|json)$/.test(document.fileName) && /^nodes *:|"campaign_id"/m.test(document.getText()),
    )
    .map((document) => document.fileName);
  void vscode.commands.executeCommand("setContext", "graphvet.graphs", paths);
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const own = new Server(context.asAbsolutePath("dist/server/graphvet.js"));
  server = own;
  const panels = new Map<string, GraphPanel>();

  const showGraph = async (target: unknown): Promise<void> => {
    const uri = target instanceof vscode.Uri ? target : vscode.window.activeTextEditor?.document.uri;
    if (uri?.scheme !== "file") {
      void vscode.window.showInformationMessage("Open a saved dataflow or campaign first.");
      return;
    }
    const key = uri.toString();
    const panel = panels.get(key) ?? new GraphPanel(uri, own, context.extensionUri, () => panels.delete(key));
    panels.set(key, panel);
    panel.reveal();
  };

  context.subscriptions.push(
    vscode.commands.registerCommand("graphvet.showGraph", showGraph),
    vscode.commands.registerCommand("graphvet.restart", () => own.restart()),
    own.onDidCheck((uri) => panels.get(uri.toString())?.update()),
    own.onDidCheck(listGraphs),
    vscode.workspace.onDidGrantWorkspaceTrust(() => own.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("graphvet") && own.restart()),
  );
  await own.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
