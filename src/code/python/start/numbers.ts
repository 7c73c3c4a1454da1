// Which texts Python's `int()` and `float()` take.

export type NumberType = "int" | "float";

const DIGITS = String.raw`\p{Nd}+(?:_\p{Nd}+)*`;
const DECIMAL = String.raw`(?:${DIGITS}(?:\.(?:${DIGITS})?)?|\.${DIGITS})(?:e[-+]?${DIGITS})?`;
const padded = (number: string): RegExp =>
  new RegExp(String.raw`^\p{White_Space}*[-+]?(?:${number})\p{White_Space}*$`, "iu");

const PATTERNS: Record<NumberType, RegExp> = { int: padded(DIGITS), float: padded(`${DECIMAL}|inf|infinity|nan`) };

export function converts(text: string, type: NumberType): boolean {
  return PATTERNS[type].test(text);
}
