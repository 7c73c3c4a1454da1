// The picture of one graph, beside its file.
import { basename } from "node:path";
import * as vscode from "vscode";
import type { Link, Picture } from "../../../src/lsp/protocol";
import type { FromPage, ToPage } from "./messages";
import type { Server } from "./server";

/** A layout takes much longer than a check, so it waits for a pause in the typing. */
const PAUSE_MS = 150;

/** No text of the user's is in it, and the policy allows only our own two files. */
function pageFor(webview: vscode.Webview, folder: vscode.Uri): string {
  const file = (name: string): vscode.Uri => webview.asWebviewUri(vscode.Uri.joinPath(folder, name));
  const nonce = crypto.randomUUID();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${webview.cspSource}; base-uri 'none'; form-action 'none'`;
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <link rel="stylesheet" href="${file("page.css")}">
  </head>
  <body>
    <div id="problem" role="status" hidden></div>
    <main id="view" tabindex="0" aria-label="The graph. Arrow keys pan, + and - zoom, and 0 fits it."></main>
    <nav>
      <label id="clocks-label" hidden><input id="clocks" type="checkbox"> Clocks</label>
      <button id="zoom-out" aria-label="Zoom out">−</button>
      <button id="zoom-in" aria-label="Zoom in">+</button>
      <button id="fit">Fit</button>
    </nav>
    <script nonce="${nonce}" src="${file("page.js")}"></script>
  </body>
</html>`;
}

export class GraphPanel {
  readonly #panel: vscode.WebviewPanel;
  readonly #column = vscode.window.activeTextEditor?.viewColumn ?? vscode.ViewColumn.One;
  #links: readonly Link[] = [];
  /** Counts pictures, so that a click on an older one opens no wrong place. */
  #edition = 0;
  #showsClocks = false;
  #timer: NodeJS.Timeout | undefined;
  #state: "idle" | "drawing" | "outdated" | "closed" = "idle";

  constructor(
    readonly uri: vscode.Uri,
    readonly server: Server,
    extension: vscode.Uri,
    onClose: () => void,
  ) {
    const folder = vscode.Uri.joinPath(extension, "dist", "page");
    this.#panel = vscode.window.createWebviewPanel(
      "graphvet.graph",
      `Graph: ${basename(uri.fsPath)}`,
      { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
      // The page holds the last good picture and the user's view of it.
      { enableScripts: true, enableForms: false, localResourceRoots: [folder], retainContextWhenHidden: true },
    );
    this.#panel.webview.html = pageFor(this.#panel.webview, folder);
    this.#panel.webview.onDidReceiveMessage((message: FromPage) => this.#receive(message));
    this.#panel.onDidDispose(() => {
      this.#state = "closed";
      onClose();
    });
  }

  reveal(): void {
    this.#panel.reveal(undefined, true);
  }

  update(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#draw(), PAUSE_MS);
  }

  async #draw(): Promise<void> {
    if (this.#state === "drawing") this.#state = "outdated";
    if (this.#state !== "idle") return;
    this.#state = "drawing";
    const picture = await this.server.picture(this.uri, this.#showsClocks).catch((error: unknown) => ({
      problem: error instanceof Error ? error.message : String(error),
    }));
    this.#show(picture);
  }

  #show(picture: Picture): void {
    if (this.#state === "closed") return;
    if (this.#state === "outdated") this.update();
    this.#state = "idle";
    if ("links" in picture) this.#links = picture.links;
    const message: ToPage =
      "svg" in picture ? { svg: picture.svg, hasClocks: picture.hasClocks, edition: ++this.#edition } : picture;
    void this.#panel.webview.postMessage(message);
  }

  async #receive(message: FromPage): Promise<void> {
    if (message.kind !== "open") {
      this.#showsClocks = message.kind === "clocks" && message.shown;
      return this.#draw();
    }
    const link = message.edition === this.#edition ? this.#links[message.link] : undefined;
    if (!link) return;
    const { start, end } = link.range;
    const shown = vscode.window.visibleTextEditors.find(
      ({ document }) => document.uri.toString() === this.uri.toString(),
    );
    await vscode.window.showTextDocument(vscode.Uri.parse(link.uri), {
      viewColumn: shown?.viewColumn ?? this.#column,
      selection: new vscode.Range(start.line, start.character, end.line, end.character),
    });
  }
}
