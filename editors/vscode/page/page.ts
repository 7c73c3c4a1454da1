// The page that shows the picture.
import type { FromPage, ToPage } from "../src/messages";
import { Viewport } from "./viewport";

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

const ZOOM_STEP = 1.25;
const PAN_STEP = 60;

const editor = acquireVsCodeApi();
const element = (id: string) => document.getElementById(id) as HTMLElement;
const [view, problem, clocks] = [element("view"), element("problem"), element("clocks") as HTMLInputElement];
const viewport = new Viewport(view);
let edition = 0;

function open(target: EventTarget | null): void {
  const link = target instanceof Element ? target.closest("[data-link]")?.getAttribute("data-link") : undefined;
  if (link) editor.postMessage({ kind: "open", link: Number(link), edition });
}

const KEYS = new Map<string, (event: KeyboardEvent) => void>([
  ["Enter", ({ target }) => open(target)],
  ["+", () => viewport.zoom(ZOOM_STEP)],
  ["=", () => viewport.zoom(ZOOM_STEP)],
  ["-", () => viewport.zoom(1 / ZOOM_STEP)],
  ["0", () => viewport.fit()],
  ["ArrowLeft", () => viewport.pan(PAN_STEP, 0)],
  ["ArrowRight", () => viewport.pan(-PAN_STEP, 0)],
  ["ArrowUp", () => viewport.pan(0, PAN_STEP)],
  ["ArrowDown", () => viewport.pan(0, -PAN_STEP)],
]);

function show(message: ToPage): void {
  const isBroken = "problem" in message;
  problem.hidden = !isBroken;
  view.classList.toggle("outdated", isBroken);
  if (isBroken) {
    problem.textContent = edition > 0 ? `${message.problem} This is the last good picture.` : message.problem;
    return;
  }
  const picture = new DOMParser().parseFromString(message.svg, "image/svg+xml").documentElement;
  if (picture instanceof SVGSVGElement) viewport.show(picture);
  element("clocks-label").hidden = !message.hasClocks;
  edition = message.edition;
}

window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => show(data));
view.addEventListener("click", ({ target }) => open(target));
view.addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey && !event.altKey) KEYS.get(event.key)?.(event);
});
element("zoom-in").addEventListener("click", () => viewport.zoom(ZOOM_STEP));
element("zoom-out").addEventListener("click", () => viewport.zoom(1 / ZOOM_STEP));
element("fit").addEventListener("click", () => viewport.fit());
clocks.addEventListener("change", () => editor.postMessage({ kind: "clocks", shown: clocks.checked }));
editor.postMessage({ kind: "ready" });
