import { styleText } from "node:util";

const STYLES = ["bold", "red", "yellow", "green", "blue"] as const;

export type Colors = Record<(typeof STYLES)[number], (text: string) => string>;

export function createColors(isOn: boolean): Colors {
  const paint = (style: keyof Colors) => (text: string) =>
    isOn ? styleText(style, text, { validateStream: false }) : text;
  return Object.fromEntries(STYLES.map((style) => [style, paint(style)])) as Colors;
}
