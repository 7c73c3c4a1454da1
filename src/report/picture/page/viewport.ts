// Pans and zooms a picture inside an element.
import { LARGEST_FITTED_SCALE, scaleToFit } from "./choices";

/** To show the rest of the picture beside a chosen node, it shrinks only as far as is `comfortable`. */
const ZOOM = { least: 0.05, comfortable: 0.85, most: 6 };
/** A press that moves less than this is a click. */
const DRAG_PIXELS = 4;
const MARGIN = 12;

interface Range {
  readonly start: number;
  readonly end: number;
}

/** The shortest move that puts a range between 0 and `room`, or as much of it as fits. */
function shiftInto({ start, end }: Range, room: number): number {
  const [toStart, toEnd] = [MARGIN - start, room - MARGIN - end];
  return Math.max(Math.min(toStart, toEnd), Math.min(0, Math.max(toStart, toEnd)));
}

export class Viewport {
  #picture: SVGSVGElement | undefined;
  #kind = "";
  #readableScale = 1;
  #x = 0;
  #y = 0;
  #scale = 1;
  /** Until the user moves the picture, it is placed again whenever it, the pane or the choice changes. */
  #wasMoved = false;
  #wasDragged = false;

  /** `panel` may cover the bottom or the right side of the frame. */
  constructor(
    readonly frame: HTMLElement,
    readonly panel: HTMLElement,
  ) {
    frame.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    frame.addEventListener("pointerdown", (event) => event.button === 0 && this.#onPress(event));
    frame.addEventListener("click", (event) => this.#wasDragged && event.stopImmediatePropagation(), true);
  }

  /** The user's zoom holds only for pictures of one kind. */
  show(picture: SVGSVGElement, kind: string, readableScale: number): void {
    if (picture !== this.#picture) this.frame.replaceChildren(picture);
    this.#wasMoved &&= kind === this.#kind;
    [this.#picture, this.#kind, this.#readableScale] = [picture, kind, readableScale];
    this.#place(this.#x, this.#y, this.#scale);
  }

  /** Shows the picture at a size that can be read, with `main` in view, and its neighbours too if there is room. */
  present(main: Element | undefined, neighbours: readonly Element[]): void {
    if (!this.#picture) return;
    if (!this.#wasMoved) this.#center(Math.max(scaleToFit(this.#picture, this.frame), this.#readableScale));
    if (!main) return;
    if (!this.#wasMoved) {
      const forAll = Math.max(this.#scaleFor([this.#picture]), ZOOM.comfortable);
      const scale = Math.min(this.#scale, forAll, this.#scaleFor([main, ...neighbours]));
      this.#center(Math.max(scale, this.#readableScale));
      if (scale < this.#readableScale) this.#centerOn(main);
      this.reveal(this.#picture);
      this.reveal(main, ...neighbours);
    }
    this.reveal(main);
  }

  reveal(...shapes: Element[]): void {
    const [[across, down], [width, height]] = [this.#extentOf(shapes), this.#room()];
    this.#place(this.#x + shiftInto(across, width), this.#y + shiftInto(down, height), this.#scale);
  }

  /** Shows all of the picture, however small that makes it. */
  fit(): void {
    if (!this.#picture) return;
    const [{ width, height }, [roomAcross, roomDown]] = [this.#picture.viewBox.baseVal, this.#room()];
    const scale = Math.min(roomAcross / width, roomDown / height, LARGEST_FITTED_SCALE);
    this.#place((roomAcross - width * scale) / 2, (roomDown - height * scale) / 2, scale);
    this.#wasMoved = scale < this.#readableScale;
  }

  pan(right: number, down: number): void {
    this.#place(this.#x + right, this.#y + down, this.#scale);
    this.#wasMoved = true;
  }

  /** The point `x`, `y` of the frame stays where it is. */
  zoom(factor: number, x = this.frame.clientWidth / 2, y = this.frame.clientHeight / 2): void {
    const scale = Math.min(Math.max(this.#scale * factor, ZOOM.least), ZOOM.most);
    const ratio = scale / this.#scale;
    this.#place(x - (x - this.#x) * ratio, y - (y - this.#y) * ratio, scale);
    this.#wasMoved = true;
  }

  /** The width and the height that the panel leaves free. */
  #room(): [number, number] {
    const { offsetLeft, offsetTop, hidden } = this.panel;
    const { clientWidth, clientHeight } = this.frame;
    if (hidden) return [clientWidth, clientHeight];
    return offsetLeft > 0 ? [offsetLeft, clientHeight] : [clientWidth, offsetTop];
  }

  /** Across and down, from the frame's corner. */
  #extentOf(shapes: readonly Element[]): [Range, Range] {
    const frame = this.frame.getBoundingClientRect();
    const boxes = shapes.map((shape) => shape.getBoundingClientRect());
    const along = (start: "left" | "top", end: "right" | "bottom"): Range => ({
      start: Math.min(...boxes.map((box) => box[start])) - frame[start],
      end: Math.max(...boxes.map((box) => box[end])) - frame[start],
    });
    return [along("left", "right"), along("top", "bottom")];
  }

  /** At which these shapes fill the free room. */
  #scaleFor(shapes: readonly Element[]): number {
    const [[across, down], [width, height]] = [this.#extentOf(shapes), this.#room()];
    const shareOf = ({ start, end }: Range, room: number): number => (room - 2 * MARGIN) / (end - start);
    return this.#scale * Math.min(shareOf(across, width), shareOf(down, height));
  }

  #centerOn(shape: Element): void {
    const [[across, down], [width, height]] = [this.#extentOf([shape]), this.#room()];
    const shift = ({ start, end }: Range, room: number): number => (room - start - end) / 2;
    this.#place(this.#x + shift(across, width), this.#y + shift(down, height), this.#scale);
  }

  /** A picture that does not fit is shown from the start of its longer side. */
  #center(wanted: number): void {
    const { width = 0, height = 0 } = this.#picture?.viewBox.baseVal ?? {};
    const scale = Math.min(wanted, LARGEST_FITTED_SCALE);
    const [x, y] = [(this.frame.clientWidth - width * scale) / 2, (this.frame.clientHeight - height * scale) / 2];
    this.#place(width > height ? Math.max(0, x) : x, width > height ? y : Math.max(0, y), scale);
  }

  #place(x: number, y: number, scale: number): void {
    [this.#x, this.#y, this.#scale] = [x, y, scale];
    this.#picture?.style.setProperty("transform", `translate(${x}px, ${y}px) scale(${scale})`);
  }

  #onWheel(event: WheelEvent): void {
    event.preventDefault();
    const { left, top } = this.frame.getBoundingClientRect();
    // A pinch on a touchpad arrives as small steps with the control key.
    const step = Math.max(-0.3, Math.min(0.3, event.deltaY / (event.ctrlKey ? 100 : 500)));
    this.zoom(Math.exp(-step), event.clientX - left, event.clientY - top);
  }

  #onPress(press: PointerEvent): void {
    this.#wasDragged = false;
    const released = new AbortController();
    const { signal } = released;
    let last = press;
    const onMove = (move: PointerEvent): void => {
      this.#wasDragged ||= Math.hypot(move.clientX - press.clientX, move.clientY - press.clientY) >= DRAG_PIXELS;
      if (!this.#wasDragged) return;
      this.frame.setPointerCapture(move.pointerId);
      this.pan(move.clientX - last.clientX, move.clientY - last.clientY);
      last = move;
    };
    window.addEventListener("pointermove", onMove, { signal });
    for (const type of ["pointerup", "pointercancel"])
      window.addEventListener(type, () => released.abort(), { signal });
  }
}
