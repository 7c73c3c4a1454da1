// What the picture formats have in common.
import type { Box, Mark, Wire } from "../../graph/diagram";
import { printable } from "../printable";

const LONGEST_LABEL = 48;
const LONGEST_FACT = 32;

/** The colours for a white page. An editor gives its own under the same names. */
export const COLORS = {
  page: "#ffffff",
  box: "#ffffff",
  text: "#1f2937",
  role: "#4b5563",
  muted: "#6b7280",
  wire: "#64748b",
  clock: "#b6bfcc",
  error: "#dc2626",
  warning: "#b07400",
  blue: "#2563eb",
  teal: "#0f766e",
  violet: "#7c3aed",
  slate: "#475569",
  cyan: "#0891b2",
  green: "#4d7c0f",
  pink: "#a21caf",
  "machine-fill": "#f5f7fa",
  "gray-fill": "#e5e7eb",
  "slate-fill": "#e2e8f0",
  "blue-fill": "#bfdbfe",
  "green-fill": "#bbf7d0",
  "violet-fill": "#e9d5ff",
  "red-fill": "#fee2e2",
};

export type Color = keyof typeof COLORS;

const FILLS: Record<NonNullable<Box["role"]> | "none", Color> = {
  none: "gray-fill",
  bridge: "blue-fill",
  barrier: "slate-fill",
  guard: "green-fill",
  verifier: "violet-fill",
  probe: "blue-fill",
  reducer: "gray-fill",
  synthesis: "green-fill",
  missing: "red-fill",
};

export const fillOf = (box: Box): Color => FILLS[box.role ?? "none"];

export function label(text: string, longest = LONGEST_LABEL): string {
  return printable(text.length > longest ? `${text.slice(0, longest - 1)}…` : text);
}

export function severityOf(marks: readonly Mark[]): Mark["severity"] | undefined {
  if (marks.length === 0) return undefined;
  return marks.some((mark) => mark.severity === "error") ? "error" : "warning";
}

/** For a wire that has a finding, or lies on the path of one. */
export function wireSeverityOf(wire: Wire): Mark["severity"] | undefined {
  return severityOf(wire.marks) ?? (wire.onPath ? "error" : undefined);
}

/** The message and the queue of a wire, as far as they are known. */
export function factsOn({ message, queue }: Wire): string[] {
  return [message?.type, queue].flatMap((fact) => (fact ? label(fact, LONGEST_FACT) : []));
}

export const codesOf = (marks: readonly Mark[]): string[] => [...new Set(marks.map((mark) => mark.code))];

export const markup = (text: string): string =>
  text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
