// What the three picture formats have in common.
import type { Box, Mark, Wire } from "../../graph/diagram";
import { printable } from "../printable";

const LONGEST_LABEL = 48;

export const INK = {
  plain: "#1f2937",
  muted: "#6b7280",
  wire: "#64748b",
  clock: "#b6bfcc",
  error: "#dc2626",
  warning: "#b45309",
};

const FILLS: Record<NonNullable<Box["role"]> | "none", string> = {
  none: "#e5e7eb",
  bridge: "#bfdbfe",
  barrier: "#e2e8f0",
  guard: "#bbf7d0",
  verifier: "#e9d5ff",
  probe: "#bfdbfe",
  reducer: "#e5e7eb",
  synthesis: "#bbf7d0",
  missing: "#fee2e2",
};

export const fillOf = (box: Box): string => FILLS[box.role ?? "none"];

export function label(text: string, longest = LONGEST_LABEL): string {
  return printable(text.length > longest ? `${text.slice(0, longest - 1)}…` : text);
}

export function inkFor(marks: readonly Mark[]): string | undefined {
  if (marks.length === 0) return undefined;
  return marks.some((mark) => mark.severity === "error") ? INK.error : INK.warning;
}

/** The colour of a wire that is at fault or on a fault's path. */
export function alarmOf(wire: Wire): string | undefined {
  return inkFor(wire.marks) ?? (wire.onPath ? INK.error : undefined);
}

export const codesOf = (marks: readonly Mark[]): string[] => [...new Set(marks.map((mark) => mark.code))];

export const markup = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
