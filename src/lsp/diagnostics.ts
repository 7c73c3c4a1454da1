import {
  type CodeAction,
  CodeActionKind,
  type Diagnostic,
  DiagnosticSeverity,
  type Position,
  type Range,
} from "vscode-languageserver/node";
import type { FlatFinding } from "../api/reports";
import { groupBy } from "../graph/digraph";
import { type Origin, rangeOf, uriOf } from "./convert";

export const FIRST_LINE: Range = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

/** A fault in a module or a manifest is shown at the node that uses it, or else on the first line. */
export function diagnosticFor(
  { code, severity, message, hint, location, related = [] }: FlatFinding,
  origin: Origin,
): Diagnostic {
  const isHere = location.file === origin.path;
  const shownAt = isHere ? location : related.findLast((place) => place.location.file === origin.path)?.location;
  const places = isHere ? related : [{ message: "the fault is here", location }, ...related];
  return {
    range: shownAt ? rangeOf(shownAt) : FIRST_LINE,
    severity: severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    code,
    source: "graphvet",
    message: `${isHere ? "" : `${location.file}:${location.line}: `}${message}\n${hint}`,
    relatedInformation: places.map((place) => ({
      message: place.message,
      location: { uri: uriOf(place.location.file, origin), range: rangeOf(place.location) },
    })),
  };
}

const isAfter = (a: Position, b: Position): boolean => a.line > b.line;

/** The fixes of the findings on the lines of `range`. Findings that share a fix give one action. */
export function quickFixes(findings: readonly FlatFinding[], range: Range, origin: Origin): CodeAction[] {
  const touched = findings
    .filter((finding) => finding.fix)
    .map((finding) => ({ fix: finding.fix, diagnostic: diagnosticFor(finding, origin) }))
    .filter(
      ({ diagnostic }) => !isAfter(diagnostic.range.start, range.end) && !isAfter(range.start, diagnostic.range.end),
    );
  return [...groupBy(touched, ({ fix }) => fix)].map(([fix, findings]) => {
    const byUri = groupBy(fix?.edits ?? [], (edit) => uriOf(edit.file, origin));
    const changes = Array.from(byUri, ([uri, edits]) => [
      uri,
      edits.map((edit) => ({ range: rangeOf(edit), newText: edit.text })),
    ]);
    return {
      title: fix?.title ?? "",
      kind: CodeActionKind.QuickFix,
      isPreferred: true,
      diagnostics: findings.map(({ diagnostic }) => diagnostic),
      edit: { changes: Object.fromEntries(changes) },
    };
  });
}
