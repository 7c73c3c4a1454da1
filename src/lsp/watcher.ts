// Notices changes on disk by polling. Helix, and Neovim on Linux, report no change that another program makes, and the
// system's own watchers miss links, network drives and folders that do not exist yet.
import { statSync } from "node:fs";

const SHORTEST_PAUSE_MS = 500;
/** With very many paths the pause grows, so that polling takes at most 2% of a core. */
const PAUSE_PER_POLL = 50;
/** A burst of events from the editor shares one poll. */
const HURRY_MS = 20;

function stampOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.ino} ${stats.size} ${stats.mode} ${stats.mtimeMs} ${stats.ctimeMs}` : "absent";
  } catch {
    return "out of reach";
  }
}

export class Watcher {
  #stamps = new Map<string, string>();
  #timer: NodeJS.Timeout | undefined;

  /** `onSuspects` gets the paths that may have changed. A new path is among them, since it was read before this poll. */
  constructor(
    readonly paths: () => Iterable<string>,
    readonly onSuspects: (paths: ReadonlySet<string>) => void,
  ) {
    this.#pollAfter(SHORTEST_PAUSE_MS);
  }

  hurry(): void {
    this.#pollAfter(HURRY_MS);
  }

  #pollAfter(pause: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#poll(), pause).unref();
  }

  #poll(): void {
    const [started, before] = [performance.now(), this.#stamps];
    this.#stamps = new Map(Array.from(this.paths(), (path) => [path, stampOf(path)]));
    this.#pollAfter(Math.max(SHORTEST_PAUSE_MS, PAUSE_PER_POLL * (performance.now() - started)));
    const suspects = [...this.#stamps].filter(([path, stamp]) => before.get(path) !== stamp).map(([path]) => path);
    if (suspects.length > 0) this.onSuspects(new Set(suspects));
  }
}
