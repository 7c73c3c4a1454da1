// Pans and zooms a picture inside an element.

const ZOOM = { least: 0.05, most: 6, whenFitted: 1.3 };
/** A press that moves less than this is a click. */
const DRAG_PIXELS = 4;

export class Viewport {
  #picture: SVGSVGElement | undefined;
  #x = 0;
  #y = 0;
  #scale = 1;
  /** Until the user moves the picture, it is fitted again whenever it or the panel changes. */
  #staysFitted = true;
  #wasDragged = false;

  constructor(readonly frame: HTMLElement) {
    new ResizeObserver(() => this.#staysFitted && this.fit()).observe(frame);
    frame.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    frame.addEventListener("pointerdown", (event) => event.button === 0 && this.#onPress(event));
    frame.addEventListener("click", (event) => this.#wasDragged && event.stopImmediatePropagation(), true);
  }

  show(picture: SVGSVGElement): void {
    this.#picture = picture;
    this.frame.replaceChildren(picture);
    if (this.#staysFitted) this.fit();
    else this.#place(this.#x, this.#y, this.#scale);
  }

  fit(): void {
    const { clientWidth, clientHeight } = this.frame;
    if (!this.#picture || clientWidth === 0) return;
    const { width, height } = this.#picture.viewBox.baseVal;
    const scale = Math.min(clientWidth / width, clientHeight / height, ZOOM.whenFitted);
    this.#place((clientWidth - width * scale) / 2, (clientHeight - height * scale) / 2, scale);
    this.#staysFitted = true;
  }

  pan(right: number, down: number): void {
    this.#place(this.#x + right, this.#y + down, this.#scale);
  }

  /** The point `x`, `y` of the frame stays where it is. */
  zoom(factor: number, x = this.frame.clientWidth / 2, y = this.frame.clientHeight / 2): void {
    const scale = Math.min(Math.max(this.#scale * factor, ZOOM.least), ZOOM.most);
    const ratio = scale / this.#scale;
    this.#place(x - (x - this.#x) * ratio, y - (y - this.#y) * ratio, scale);
  }

  #place(x: number, y: number, scale: number): void {
    [this.#x, this.#y, this.#scale, this.#staysFitted] = [x, y, scale, false];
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
