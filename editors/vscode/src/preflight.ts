// Runs `graphvet preflight` as a task, so that its report is in a terminal, where the commands of its hints can be copied.
import { statSync } from "node:fs";
import { delimiter, dirname, join, relative, resolve } from "node:path";
import * as vscode from "vscode";
import { settingsIn } from "./server";

function flagsIn(folder: string): string[] {
  const chosen = Object.entries(settingsIn(folder)).filter(
    ([name, value]) => value && !(name === "dora" && value === "auto"),
  );
  const uv = vscode.workspace.getConfiguration("graphvet").get("uv") ? ["--uv"] : [];
  return [...chosen.map(([name, value]) => `--${name}=${value}`), ...uv];
}

/** A task has no active environment. The one that the settings name may hold `dora` and the nodes' commands. */
function searchPathIn(folder: string): { PATH?: string } {
  const { python } = settingsIn(folder);
  const path = typeof python === "string" && python ? resolve(folder, python) : undefined;
  const found = path && statSync(path, { throwIfNoEntry: false });
  if (!found) return {};
  const commands = found.isDirectory() ? join(path, process.platform === "win32" ? "Scripts" : "bin") : dirname(path);
  return { PATH: `${commands}${delimiter}${process.env.PATH ?? ""}` };
}

export async function preflight(target: unknown, cli: string): Promise<void> {
  // A key binding or another extension can run a command that the palette hides.
  if (!vscode.workspace.isTrusted) {
    void vscode.window.showWarningMessage("Preflight starts the project's Python, so it needs a trusted workspace.");
    return;
  }
  const uri = target instanceof vscode.Uri ? target : vscode.window.activeTextEditor?.document.uri;
  if (uri?.scheme !== "file") {
    void vscode.window.showInformationMessage("Open a saved dataflow first.");
    return;
  }
  // The paths of the settings start there.
  const folder = vscode.workspace.workspaceFolders?.[0];
  const cwd = folder?.uri.fsPath ?? dirname(uri.fsPath);
  const args = [cli, "preflight", ...flagsIn(cwd), "--", relative(cwd, uri.fsPath)];
  const env = { ELECTRON_RUN_AS_NODE: "1", ...searchPathIn(cwd) };
  const execution = new vscode.ProcessExecution(process.execPath, args, { cwd, env });
  const task = new vscode.Task(
    { type: "process" },
    folder ?? vscode.TaskScope.Workspace,
    "preflight",
    "graphvet",
    execution,
    [],
  );
  task.presentationOptions = { clear: true, echo: false };
  await vscode.tasks.executeTask(task);
}
