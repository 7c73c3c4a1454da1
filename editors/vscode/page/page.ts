// Starts the page in an editor's panel.
import { Page } from "../../../src/report/picture/page/page";
import type { View } from "../../../src/report/picture/page-data";
import type { FromPage, PanelState, ToPage } from "../src/messages";

declare function acquireVsCodeApi(): {
  postMessage(message: FromPage): void;
  getState(): PanelState | undefined;
  setState(state: PanelState): void;
};

const editor = acquireVsCodeApi();
let state: PanelState = editor.getState() ?? { view: { clocks: false } };
let edition = 0;

function remember(change: Partial<PanelState>): void {
  state = { ...state, ...change };
  editor.setState(state);
}

function request(view: View): void {
  remember({ view });
  editor.postMessage({ kind: "view", view });
}

const open = (link: number, takesFocus: boolean): void =>
  editor.postMessage({ kind: "open", link, takesFocus, edition });
const page = new Page({ request, open }, state.view);

window.addEventListener("message", ({ data: message }: MessageEvent<ToPage>) => {
  if (message.kind === "file") remember({ uri: message.uri });
  else if (message.kind === "problem") page.showProblem(message.problem);
  else if (message.kind === "cursor") page.choose(message.item);
  else {
    edition = message.edition;
    page.show(message.data);
  }
});
request(state.view);
