/** The options and the other words of a command line. */
export class Arguments {
  readonly operands: string[] = [];
  readonly #options = new Map<string, string[]>();

  /** `takesValue` matches each option that is followed by a value. */
  constructor(words: readonly string[], takesValue: RegExp) {
    for (let index = 0; index < words.length; index++) {
      const word = words[index] ?? "";
      if (word === "--") break;
      const joined = /^(--[^=]+)=(.*)$/.exec(word) ?? (takesValue.test(word) ? null : /^(-[^-])(.+)$/.exec(word));
      const [, name = "", value = ""] = joined ?? [];
      if (name.startsWith("--") || takesValue.test(name)) this.#add(name, value);
      else if (takesValue.test(word)) this.#add(word, words[++index] ?? "");
      else if (word.startsWith("-")) this.#add(word, "");
      else this.operands.push(word);
    }
  }

  has(...names: string[]): boolean {
    return names.some((name) => this.#options.has(name));
  }

  all(...names: string[]): string[] {
    return names.flatMap((name) => this.#options.get(name) ?? []);
  }

  last(...names: string[]): string | undefined {
    return this.all(...names).at(-1);
  }

  #add(name: string, value: string): void {
    const values = this.#options.get(name) ?? [];
    values.push(value);
    this.#options.set(name, values);
  }
}
