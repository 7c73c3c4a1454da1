// The picture of one graph, beside its file.
import { basename } from "node:path";
import * as vscode from "vscode";
import type { Drawn, Picture } from "../../../src/lsp/protocol";
import type { View } from "../../../src/report/picture/page-data";
import { itemAt, rangeNow } from "./links";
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
    <script nonce="${nonce}" src="${file("page.js")}"></script>
  </body>
</html>`;
}

export class GraphPanel {
  #uri: vscode.Uri;
  /** The last good picture. */
  #drawn: Drawn | undefined;
  /** Counts pictures, so that a click on an older one opens no wrong place. */
  #edition = 0;
  /** None until the page has started. */
  #view: View | undefined;
  /** The editor whose cursor the picture follows, until the user chooses something in the picture. */
  #followed: vscode.TextEditor | undefined;
  #timer: NodeJS.Timeout | undefined;
  #state: "idle" | "drawing" | "outdated" | "closed" = "idle";

  constructor(
    readonly panel: vscode.WebviewPanel,
    uri: vscode.Uri,
    readonly server: Server,
    extension: vscode.Uri,
  ) {
    this.#uri = uri;
    const folder = vscode.Uri.joinPath(extension, "dist", "page");
    panel.webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [folder] };
    panel.webview.html = pageFor(panel.webview, folder);
    panel.webview.onDidReceiveMessage((message: FromPage) => this.#receive(message));
    panel.onDidDispose(() => {
      this.#state = "closed";
    });
    this.showFile(uri);
  }

  get uri(): vscode.Uri {
    return this.#uri;
  }

  showFile(uri: vscode.Uri): void {
    this.#uri = uri;
    this.panel.title = `Graph: ${basename(uri.fsPath)}`;
    this.update();
  }

  update(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#draw(), PAUSE_MS);
  }

  followCursorOf(editor: vscode.TextEditor): void {
    const { document, selection } = editor;
    const uri = document.uri.toString();
    // While the picture has the focus, it is the picture that moved the cursor.
    if (this.panel.active || this.#drawn?.texts[uri] === undefined) return;
    this.#followed = editor;
    this.#post({ kind: "cursor", item: itemAt(uri, selection.active, this.#drawn, document.getText()) });
  }

  #post(message: ToPage): void {
    if (this.#state !== "closed") void this.panel.webview.postMessage(message);
  }

  async #draw(): Promise<void> {
    if (this.#state === "drawing") this.#state = "outdated";
    if (this.#state !== "idle" || !this.#view) return;
    this.#state = "drawing";
    this.#post({ kind: "file", uri: this.#uri.toString() });
    this.#show(await this.server.picture(this.#uri, this.#view));
  }

  #show(picture: Picture): void {
    if (this.#state === "closed") return;
    if (this.#state === "outdated") this.update();
    this.#state = "idle";
    if ("problem" in picture) {
      this.#post({ kind: "problem", problem: picture.problem });
      return;
    }
    this.#drawn = picture;
    this.#post({ kind: "picture", data: picture, edition: ++this.#edition });
    if (this.#followed) this.followCursorOf(this.#followed);
  }

  async #receive(message: FromPage): Promise<void> {
    if (message.kind === "open") {
      if (message.edition === this.#edition) await this.#open(message.link, message.takesFocus);
      return;
    }
    this.#view = message.view;
    await this.#draw();
  }

  async #open(number: number, takesFocus: boolean): Promise<void> {
    const drawn = this.#drawn;
    const link = drawn?.links[number];
    if (!drawn || !link) return;
    this.#followed = undefined;
    const document = await vscode.workspace.openTextDocument(vscode.Uri.parse(link.uri));
    const { start, end } = rangeNow(link, drawn, document.getText());
    const shown = vscode.window.visibleTextEditors.find((editor) => editor.document.uri.toString() in drawn.texts);
    const besidePicture =
      this.panel.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
    await vscode.window.showTextDocument(document, {
      viewColumn: shown?.viewColumn ?? besidePicture,
      preserveFocus: !takesFocus,
      selection: new vscode.Range(start.line, start.character, end.line, end.character),
    });
  }
}
