// The command line of a build tool, read with a table of the flags whose effect is known.

/** For each flag, whether it takes a value. */
export type FlagTable = ReadonlyMap<string, boolean>;

/** Flags are separated by white space, and one that takes a value ends in `=`. */
export function flagTable(...lists: string[]): FlagTable {
  const flags = lists.flatMap((list) => list.split(/\s+/).filter(Boolean));
  return new Map(flags.map((flag) => [flag.replace(/=$/, ""), flag.endsWith("=")]));
}

export class CommandLine {
  readonly operands: string[] = [];
  /** The first flag that the table lacks. It may take a value, so reading stops there. */
  unknownFlag: string | undefined;
  readonly #values = new Map<string, string[]>();

  /** After `mostOperands` operands, the remaining words belong to another program, and are operands too. */
  constructor(words: readonly string[], table: FlagTable, mostOperands = Number.POSITIVE_INFINITY) {
    let hasEnded = false;
    for (let index = 0; index < words.length && !this.unknownFlag; index++) {
      const word = words[index] ?? "";
      hasEnded ||= this.operands.length >= mostOperands;
      if (hasEnded || !/^-./.test(word)) this.operands.push(word);
      else if (word === "--") hasEnded = true;
      else this.#readFlags(word, table, () => words[++index] ?? "");
    }
  }

  has(...flags: string[]): boolean {
    return flags.some((flag) => this.#values.has(flag));
  }

  all(...flags: string[]): string[] {
    return flags.flatMap((flag) => this.#values.get(flag) ?? []);
  }

  last(...flags: string[]): string | undefined {
    return this.all(...flags).at(-1);
  }

  /** One word can hold several short flags, and the value of the last: `-rp cam`, `-rpcam`. */
  #readFlags(word: string, table: FlagTable, nextWord: () => string): void {
    const isLong = word.startsWith("--");
    for (let rest = word; rest !== "-"; rest = isLong ? "-" : `-${rest.slice(2)}`) {
      const flag = isLong ? (rest.split("=", 1)[0] ?? "") : rest.slice(0, 2);
      if (!table.has(flag)) {
        this.unknownFlag = isLong ? flag : word;
        return;
      }
      const values = this.#values.get(flag) ?? [];
      this.#values.set(flag, values);
      if (!table.get(flag)) continue;
      values.push(rest === flag ? nextWord() : rest.slice(flag.length).replace(/^=/, ""));
      return;
    }
  }
}
