import {
  type CodeAction,
  CodeActionKind,
  type Diagnostic,
  DiagnosticSeverity,
  type Range,
} from "vscode-languageserver-protocol";
import { type Inspection, sourcesOf } from "../api/inspection";
import type { FlatFinding } from "../api/reports";
import type { Fix } from "../findings/finding";
import { groupBy } from "../graph/digraph";
import type { Edit } from "../source/edits";
import type { Location, SourceFile } from "../source/file";
import type { Checker, Verdict } from "./checker";
import { Places } from "./places";
import { Refusal, workspaceEdit } from "./workspace-edit";

const FIRST_LINE: Range = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

type Verdicts = ReadonlyMap<Checker, Verdict>;

interface Shown {
  readonly diagnostic: Diagnostic;
  readonly finding: FlatFinding;
  readonly inspection: Inspection;
}

/** A finding in a module or a manifest is shown at the node that uses it, or else on the first line. */
function diagnosticOf(finding: FlatFinding, { workspace }: Inspection, places: Places): Diagnostic {
  const { code, severity, message, hint, location, related = [] } = finding;
  const convert = (place: Location) => places.ofLocation(place, workspace.cwd);
  const [own, others] = [convert(location), related.map((place) => ({ ...place, location: convert(place.location) }))];
  const isHere = own.uri === places.origin.uri;
  const shownAt = isHere ? own : others.findLast((place) => place.location.uri === places.origin.uri)?.location;
  return {
    range: shownAt?.range ?? FIRST_LINE,
    severity: severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    code,
    source: "graphvet",
    message: `${isHere ? "" : `${location.file}:${location.line}: `}${message}\n${hint}`,
    relatedInformation: isHere ? others : [{ message: "the finding is here", location: own }, ...others],
  };
}

/** A graph shows all its findings. Any other file shows those that the open graphs have in it. */
function shownIn(checker: Checker, verdicts: Verdicts, places: Places): Shown[] {
  const own = verdicts.get(checker);
  const shown = new Map<unknown, Shown>();
  for (const { inspection, findings } of own?.inspection ? [own] : verdicts.values()) {
    if (!inspection) continue;
    const isOwn = inspection === own?.inspection;
    for (const finding of findings) {
      const { location, code, message } = finding;
      if (!isOwn && places.ofLocation(location, inspection.workspace.cwd).uri !== checker.file.uri) continue;
      const key = isOwn ? finding : `${location.line} ${location.column} ${code} ${message}`;
      shown.set(key, { diagnostic: diagnosticOf(finding, inspection, places), finding, inspection });
    }
  }
  return [...shown.values()];
}

export function diagnosticsFor(checker: Checker, verdicts: Verdicts): Diagnostic[] {
  const failure = verdicts.get(checker)?.failure;
  if (failure !== undefined) {
    const message = `This graph was not checked: ${failure}`;
    return [{ range: FIRST_LINE, severity: DiagnosticSeverity.Error, source: "graphvet", message }];
  }
  return shownIn(checker, verdicts, new Places(checker.buffers, checker.file)).map(({ diagnostic }) => diagnostic);
}

function editsOf({ edits }: Fix, sources: ReadonlyMap<string, SourceFile>): Edit[] {
  return edits.map(({ file: name, line, column, end_line, end_column, text }) => {
    const file = sources.get(name) as SourceFile;
    return { file, start: file.offsetAt(line, column), end: file.offsetAt(end_line, end_column), text };
  });
}

/** The fixes of the findings on the lines of `range`. Findings that share a fix give one action. */
export function quickFixes(checker: Checker, verdicts: Verdicts, range: Range, withVersions: boolean): CodeAction[] {
  const places = new Places(checker.buffers, checker.file);
  const touched = shownIn(checker, verdicts, places).filter(
    ({ finding, diagnostic: { range: its } }) =>
      finding.fix && its.start.line <= range.end.line && range.start.line <= its.end.line,
  );
  return [...groupBy(touched, ({ inspection }) => inspection)].flatMap(([{ examined, proof }, ofGraph]) => {
    const sources = sourcesOf(examined.faults, proof);
    return [...groupBy(ofGraph, ({ finding }) => finding.fix as Fix)].flatMap(([fix, shown]) => {
      const edit = workspaceEdit(editsOf(fix, sources), places, withVersions);
      if (edit instanceof Refusal) return [];
      const diagnostics = shown.map(({ diagnostic }) => diagnostic);
      return [{ title: fix.title, kind: CodeActionKind.QuickFix, isPreferred: true, diagnostics, edit }];
    });
  });
}
