import { element } from "./dom";

const labelled = (box: HTMLInputElement, text: string): HTMLElement => element("label", {}, box, text);

export class Toolbar {
  readonly find = element("input", { type: "search", placeholder: "Find a node", ariaLabel: "Find a node" });
  readonly matches = element("output", { className: "facts" });
  readonly ports = element("input", { type: "checkbox" });
  readonly clocks = element("input", { type: "checkbox" });
  readonly clocksLabel = labelled(this.clocks, "Clocks");
  readonly zoomOut = element("button", { ariaLabel: "Zoom out" }, "−");
  readonly zoomIn = element("button", { ariaLabel: "Zoom in" }, "+");
  readonly fit = element("button", {}, "Fit");
  readonly root = element(
    "nav",
    {},
    this.find,
    this.matches,
    labelled(this.ports, "Ports"),
    this.clocksLabel,
    this.zoomOut,
    this.zoomIn,
    this.fit,
  );
}
