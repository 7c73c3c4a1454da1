import { type Diagnostic, DiagnosticSeverity, type Range } from "vscode-languageserver-protocol";
import type { Inspection } from "../api/inspection";
import type { FlatFinding } from "../api/reports";
import type { Location } from "../source/file";
import type { Checker, Verdict } from "./checker";
import { Places } from "./places";

const FIRST_LINE: Range = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };
const SOURCE_CODE = /\.(py|rs|c|cc|cpp|cxx|h|hh|hpp)$/i;

export type Verdicts = ReadonlyMap<Checker, Verdict>;

export interface Shown {
  readonly diagnostic: Diagnostic;
  readonly finding: FlatFinding;
  readonly inspection: Inspection;
}

/**
 * A finding that lies in another file is shown at one of its related places here: in a graph at the outermost node that
 * uses the module or the manifest, and in source code at the best match, which is the first.
 */
function diagnosticOf(finding: FlatFinding, { workspace }: Inspection, places: Places): Diagnostic {
  const { code, severity, message, hint, location, related = [] } = finding;
  const convert = (place: Location) => places.ofLocation(place, workspace.cwd);
  const [own, others] = [convert(location), related.map((place) => ({ ...place, location: convert(place.location) }))];
  const isHere = own.uri === places.origin.uri;
  const relatedHere = others.filter((place) => place.location.uri === places.origin.uri);
  const shownAt = isHere ? own : relatedHere.at(SOURCE_CODE.test(places.origin.path) ? 0 : -1)?.location;
  return {
    range: shownAt?.range ?? FIRST_LINE,
    severity: severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    code,
    source: "graphvet",
    message: `${isHere ? "" : `${location.file}:${location.line}: `}${message}\n${hint}`,
    relatedInformation: isHere ? others : [{ message: "the finding is here", location: own }, ...others],
  };
}

/**
 * A graph shows all its findings. Any other file shows those that the open graphs have in it, and source code also those
 * that point to it.
 */
export function shownIn(checker: Checker, verdicts: Verdicts, places: Places): Shown[] {
  const own = verdicts.get(checker);
  const isSourceCode = SOURCE_CODE.test(checker.file.path);
  const shown = new Map<unknown, Shown>();
  for (const { inspection, findings } of own?.inspection ? [own] : verdicts.values()) {
    if (!inspection) continue;
    const isOwn = inspection === own?.inspection;
    const isHere = ({ location }: { location: Location }): boolean =>
      places.ofLocation(location, inspection.workspace.cwd).uri === checker.file.uri;
    for (const finding of findings) {
      const { location, code, message, related = [] } = finding;
      if (!isOwn && !isHere(finding) && !(isSourceCode && related.some(isHere))) continue;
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
