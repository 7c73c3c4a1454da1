/** Controls, line separators, and the invisible marks that reorder or hide text. */
const ACTIVE = /[\p{Cc}\p{Cs}\u2028\u2029\u200B\u200E\u200F\u202A-\u202E\u2066-\u2069\uFEFF\uFFFE\uFFFF]/gu;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Users' text on one line, with nothing in it that a terminal or a viewer would act on. */
export function printable(text: string): string {
  return text.replace(ACTIVE, (character) => (character === "\n" ? "\\n" : escaped(character)));
}

/** As Python's `json.dumps` prints it: a space after each `,` and `:`, and only ASCII. */
export function pythonJsonLine(value: unknown): string {
  // JSON escapes each line break in a string, so those that are left are the indentation's.
  const spaced = JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");
  return `${spaced.replace(/[\u007F-\uFFFF]/g, escaped)}\n`;
}

/** One line of JSON that is safe to print: the characters that JSON itself leaves bare are escaped too. */
export function jsonLine(value: unknown): string {
  return `${JSON.stringify(value).replace(/[\u007F-\u009F\u2028\u2029\u202A-\u202E\u2066-\u2069]/g, escaped)}\n`;
}
