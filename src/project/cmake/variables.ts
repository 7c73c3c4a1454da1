// The variables of one CMake folder.

/** Stands for the value of a variable that is set somewhere else. */
export const UNSET = "\0";

const REFERENCE = /\$(?:ENV)?\{([^${}]*)\}/g;
const LONGEST_VALUE = 200_000;

export class Variables {
  readonly #values: Map<string, string>;
  /** Those whose value depends on a condition, on the command line or on a command that is not followed. */
  readonly #unsure: Set<string>;

  /** A subfolder starts with a copy of its parent's. */
  constructor(parent?: Variables) {
    this.#values = new Map(parent ? parent.#values : []);
    this.#unsure = new Set(parent ? parent.#unsure : []);
  }

  get size(): number {
    return this.#values.size;
  }

  get(name: string): string | undefined {
    return this.#values.get(name);
  }

  set(name: string, value: string, isSure = true): void {
    this.#values.set(name, value);
    if (isSure) this.#unsure.delete(name);
    else this.#unsure.add(name);
  }

  distrust(name: string): void {
    if (this.#values.has(name)) this.#unsure.add(name);
  }

  isSure(word: string): boolean {
    const names = Array.from(word.matchAll(REFERENCE), ([, name = ""]) => name);
    return names.every((name) => !this.#unsure.has(name)) && !/[\0$]/.test(this.expand(word));
  }

  expand(word: string): string {
    let length = 0;
    return word.replace(REFERENCE, (_, name: string) => {
      const value = this.#values.get(name) ?? UNSET;
      length += value.length;
      return length > LONGEST_VALUE ? UNSET : value;
    });
  }
}
