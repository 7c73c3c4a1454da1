// The page that shows the picture, in an editor and in an HTML file.
import type { Item, PageData, View } from "../page-data";
import { bestOverview, nodesMatching, portsCanBeRead, READABLE_SCALE } from "./choices";
import { detailsOf } from "./details";
import { element, numberAt } from "./dom";
import { Toolbar } from "./toolbar";
import { Viewport } from "./viewport";

const ZOOM_STEP = 1.25;
const PAN_STEP = 60;
const HELP = "The graph. Tab goes to a node and Enter chooses it. Arrow keys pan, + and - zoom, 0 fits, and / finds.";

/** The editor, or the HTML file, that shows the page. */
export interface PageHost {
  /** The view has changed. The answer is a call of `show`. */
  request(view: View): void;
  /** Shows a place in the editor, which `takesFocus` from the page or not. */
  open?(link: number, takesFocus: boolean): void;
}

const parse = (svg: string) =>
  new DOMParser().parseFromString(svg, "image/svg+xml").documentElement as Element as SVGSVGElement;

export class Page {
  readonly #toolbar = new Toolbar();
  readonly #problem = element("div", { id: "problem", role: "status", hidden: true });
  readonly #notes = element("div", { id: "notes" });
  readonly #frame = element("div", { id: "view", tabIndex: 0, role: "group", ariaLabel: HELP });
  readonly #details = element("aside", { id: "details", hidden: true, ariaLabel: "Details" });
  readonly #title = element("h1");
  readonly #legend = element("span", { className: "facts" });
  readonly #viewport = new Viewport(this.#frame, this.#details);
  #data: PageData | undefined;
  #withPorts: SVGSVGElement | undefined;
  #overviews: SVGSVGElement[] = [];
  #chosen: number | undefined;
  #view: View;

  constructor(
    readonly host: PageHost,
    view: View,
  ) {
    this.#view = view;
    this.#toolbar.clocks.checked = view.clocks;
    this.#toolbar.clocksLabel.hidden = true;
    const stage = element("main", {}, this.#frame, this.#details);
    const footer = element("footer", {}, this.#title, this.#legend);
    document.body.append(this.#toolbar.root, this.#problem, this.#notes, stage, footer);
    this.#listenToPicture();
    this.#listenToToolbar();
    new ResizeObserver(() => this.#draw()).observe(this.#frame);
  }

  /** The choice, the keyboard's focus and the user's zoom stay. */
  show(data: PageData): void {
    const sameAs = (number: number | undefined): number | undefined => {
      const old = this.#itemAt(number);
      const index = data.items.findIndex(({ kind, name }) => kind === old?.kind && name === old.name);
      return index < 0 ? undefined : index;
    };
    const focused = sameAs(numberAt(document.activeElement, "item"));
    [this.#chosen, this.#data] = [sameAs(this.#chosen), data];
    this.#withPorts = data.svg === undefined ? undefined : parse(data.svg);
    this.#overviews = data.overviews.map(parse);
    this.#problem.hidden = true;
    this.#frame.classList.remove("outdated");
    this.#title.textContent = data.title;
    this.#notes.replaceChildren(...data.notes.map((note) => element("p", { className: "error" }, note)));
    this.#toolbar.clocksLabel.hidden = !data.hasClocks;
    this.#describe();
    this.#draw();
    this.#shapeOf(focused)?.focus();
  }

  showProblem(problem: string): void {
    this.#problem.textContent = this.#data ? `${problem} This is the last good picture.` : problem;
    this.#problem.hidden = false;
    this.#frame.classList.add("outdated");
  }

  choose(item: number | undefined): void {
    this.#chosen = item;
    this.#describe();
    this.#highlight();
  }

  #itemAt(number: number | undefined): Item | undefined {
    return this.#data?.items[number ?? -1];
  }

  #shapeOf(number: number | undefined): SVGGElement | undefined {
    return this.#frame.querySelector<SVGGElement>(`[data-item="${number}"]`) ?? undefined;
  }

  #matches(): number[] | undefined {
    const text = this.#toolbar.find.value.trim();
    return text === "" ? undefined : nodesMatching(text, this.#data?.items ?? []);
  }

  #draw(): void {
    const withPorts = this.#withPorts;
    if (!this.#data || this.#frame.clientWidth === 0) return;
    const showsPorts = !!withPorts && (this.#view.ports ?? portsCanBeRead(withPorts, this.#frame));
    this.#toolbar.ports.checked = this.#view.ports ?? showsPorts;
    const kind = showsPorts ? "ports" : "overview";
    this.#legend.textContent = this.#data.legends[kind];
    const drawing = showsPorts ? withPorts : bestOverview(this.#overviews, this.#frame);
    this.#viewport.show(drawing, `${kind} ${this.#overviews.indexOf(drawing)}`, READABLE_SCALE[kind]);
    this.#highlight();
  }

  #describe(): void {
    const item = this.#itemAt(this.#chosen);
    const { open } = this.host;
    const chooseAndFocus = (number: number | undefined): void => {
      const target = this.#shapeOf(number ?? this.#chosen);
      this.choose(number);
      // The button that had the focus is gone.
      (target?.hasAttribute("tabindex") ? target : this.#frame).focus();
    };
    const actions = {
      choose: chooseAndFocus,
      close: () => chooseAndFocus(undefined),
      open: open && ((link: number) => open(link, true)),
    };
    this.#details.hidden = !item;
    this.#details.replaceChildren(...(item ? detailsOf(item, actions) : []));
  }

  /** Dims all but the chosen item and its neighbours, or else all but the nodes that were searched for. */
  #highlight(): void {
    const matches = this.#matches();
    const bright = this.#itemAt(this.#chosen)?.related ?? matches;
    this.#toolbar.matches.value = matches ? `${matches.length} found` : "";
    for (const shape of this.#frame.querySelectorAll("[data-item]")) {
      const number = numberAt(shape, "item") as number;
      shape.classList.toggle("chosen", number === this.#chosen);
      shape.classList.toggle("bright", bright?.includes(number) === true);
      shape.classList.toggle("dimmed", bright?.includes(number) === false);
    }
    const main = this.#shapeOf(this.#chosen ?? matches?.[0]);
    this.#viewport.present(main, [...this.#frame.querySelectorAll(".node.bright")]);
  }

  #activate(target: EventTarget | null): void {
    const link = numberAt(target, "link");
    this.choose(numberAt(target, "item"));
    if (link !== undefined) this.host.open?.(link, false);
  }

  #listenToPicture(): void {
    const viewport = this.#viewport;
    const keys = new Map<string, (event: KeyboardEvent) => void>([
      ["Enter", ({ target }) => this.#activate(target)],
      [" ", ({ target }) => this.#activate(target)],
      ["/", () => this.#toolbar.find.select()],
      ["+", () => viewport.zoom(ZOOM_STEP)],
      ["=", () => viewport.zoom(ZOOM_STEP)],
      ["-", () => viewport.zoom(1 / ZOOM_STEP)],
      ["0", () => viewport.fit()],
      ["ArrowLeft", () => viewport.pan(PAN_STEP, 0)],
      ["ArrowRight", () => viewport.pan(-PAN_STEP, 0)],
      ["ArrowUp", () => viewport.pan(0, PAN_STEP)],
      ["ArrowDown", () => viewport.pan(0, -PAN_STEP)],
    ]);
    this.#frame.addEventListener("click", ({ target }) => this.#activate(target));
    document.addEventListener("keydown", (event) => {
      const { key, target, ctrlKey, metaKey, altKey } = event;
      if (key === "Escape") this.choose(undefined);
      const isOnPicture = target === document.body || this.#frame.contains(target as Node);
      const action = isOnPicture && !ctrlKey && !metaKey && !altKey ? keys.get(key) : undefined;
      if (action) event.preventDefault();
      action?.(event);
    });
    // On the document, since a listener for focus would make the SVG itself a stop for Tab.
    document.addEventListener("focusin", ({ target }) => {
      if (target instanceof SVGElement && target.matches(":focus-visible")) viewport.reveal(target);
    });
  }

  #listenToToolbar(): void {
    const { find, ports, clocks, zoomIn, zoomOut, fit } = this.#toolbar;
    const change = (switches: Partial<View>): void => {
      this.#view = { ...this.#view, ...switches };
      this.host.request(this.#view);
    };
    ports.addEventListener("change", () => change({ ports: ports.checked }));
    clocks.addEventListener("change", () => change({ clocks: clocks.checked }));
    zoomIn.addEventListener("click", () => this.#viewport.zoom(ZOOM_STEP));
    zoomOut.addEventListener("click", () => this.#viewport.zoom(1 / ZOOM_STEP));
    fit.addEventListener("click", () => this.#viewport.fit());
    find.addEventListener("input", () => this.choose(undefined));
    find.addEventListener("keydown", ({ key }) => {
      const matches = this.#matches() ?? [];
      const next = matches[(matches.indexOf(this.#chosen ?? -1) + 1) % matches.length];
      if (key === "Enter" && next !== undefined) this.#activate(this.#shapeOf(next) ?? null);
    });
  }
}
