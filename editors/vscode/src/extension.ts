import * as vscode from "vscode";
import { Panels } from "./panels";
import { preflight } from "./preflight";
import { Server } from "./server";

let server: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const own = new Server(context.asAbsolutePath("dist/server/graphvet.js"));
  server = own;
  const panels = new Panels(own, context);

  const showGraph = (target: unknown): void => {
    const uri = target instanceof vscode.Uri ? target : vscode.window.activeTextEditor?.document.uri;
    if (uri?.scheme === "file") panels.show(uri);
    else void vscode.window.showInformationMessage("Open a saved dataflow or campaign first.");
  };

  context.subscriptions.push(
    vscode.commands.registerCommand("graphvet.showGraph", showGraph),
    vscode.commands.registerCommand("graphvet.preflight", (target: unknown) => preflight(target, own.module)),
    vscode.commands.registerCommand("graphvet.restart", () => own.restart()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => own.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("graphvet") && own.restart()),
  );
  await own.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
