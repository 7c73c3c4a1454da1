// Plain lines and columns, for the commands that list things.
import { printable } from "./printable";

export const linesOf = (lines: readonly string[]): string =>
  lines.map((line) => `${printable(line).trimEnd()}\n`).join("");

export function table(rows: readonly string[][]): string[] {
  const widthOf = (column: number): number => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0);
  const columns = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const widths = Array.from({ length: columns }, (_, column) => widthOf(column));
  return rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  "));
}
