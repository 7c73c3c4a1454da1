// Text for the `registry` commands.
import type { InitReport } from "../api/init";
import type { LockReport } from "../api/lock";
import type { RegistryMatch, SearchReport } from "../api/reports";
import type { InputDeclaration } from "../dataflow/registry/manifest";
import { count } from "../findings/wording";
import { linesOf, table } from "./table";

function portRows(side: "input" | "output", ports: unknown): string[][] {
  return Object.entries(ports as Record<string, InputDeclaration>).map(([port, declared]) => {
    const { schema, rate_hz, is_clock, turn_edge } = declared;
    const notes = [rate_hz && `${rate_hz} Hz`, is_clock && "clock", turn_edge];
    return [`  ${side}:`.padEnd(11), port, schema, notes.filter(Boolean).join(", ")];
  });
}

function matchLines(match: RegistryMatch): string[] {
  const facts: [string, unknown][] = [
    ["provides", match.provides],
    ["source", match.source],
    ["rungs", match.rungs.length > 0 ? match.rungs : "none"],
    ["needs env", match.required_env],
    ["when", match.applies_when],
  ];
  return [
    `${match.id}${match.launchable ? "" : " (cannot launch here)"}`,
    ...facts.flatMap(([name, value]) => {
      const text = [value ?? []].flat().join(", ");
      return text ? [`  ${name}:`.padEnd(13) + text] : [];
    }),
    ...table([...portRows("input", match.inputs), ...portRows("output", match.outputs)]),
    "",
  ];
}

export function formatMatches({ matches, hint }: SearchReport): string {
  return linesOf([...matches.flatMap(matchLines), `${count(matches.length, "node")} found`, ...(hint ? [hint] : [])]);
}

export function formatLocked({ written, files, changed, incomplete }: LockReport): string {
  return linesOf([
    ...changed.map((name) => `changed since the last lock: ${name}`),
    ...incomplete.map(({ node, reason }) => `not fully locked: ${node}: ${reason}`),
    `wrote ${written.join(", ")}, which records ${count(files, "file")}`,
  ]);
}

export function formatInitialized({ written, extended, skipped, review, hint }: InitReport): string {
  const next = "Next: settle each TODO in these files, then run `graphvet registry lint` and `graphvet validate`.";
  return linesOf([
    ...written.map((name) => `wrote ${name}`),
    ...extended.map((name) => `added to the end of ${name}`),
    ...review.map(({ node, reason }) => `review ${node}: ${reason}`),
    ...skipped.map(({ node, reason }) => `no manifest for ${node}: ${reason}`),
    written.length > 0 ? next : "Nothing was written.",
    ...(hint ? [hint] : []),
  ]);
}
