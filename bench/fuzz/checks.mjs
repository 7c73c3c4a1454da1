// What must hold for any input. Each check yields the problems that it finds.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Validator } from "@cfworker/json-schema";
import { applyPatch, parsePatch } from "diff";
import { internals } from "../../tests/support/internals.mjs";
import { SECRET } from "./pins.mjs";

const { changesFor, descriptionOf, formatPatch, initRegistryOf, inspect } = internals;

function schemaCheck(name) {
  const path = join(import.meta.dirname, "..", "..", "schemas", `${name}.schema.json`);
  const validator = new Validator(JSON.parse(readFileSync(path, "utf8")), "2020-12");
  return function* (json) {
    // The validator throws on a key with half of a surrogate pair.
    const { valid, errors } = validator.validate(JSON.parse(json.replace(/(?<!\\)\\ud[89a-f]../g, "?")));
    if (!valid) yield `the ${name} schema is broken: ${errors.at(-1).error}`;
  };
}
const fitsReportSchema = schemaCheck("report");

const fitsDescribeSchema = schemaCheck("describe");

const findingsOf = (report) => report.result?.decisions ?? [...report.errors, ...report.warnings];

function errorCodes({ result, errors }) {
  if (!result) return errors.map(({ code }) => code);
  return result.decisions.filter(({ outcome }) => outcome === "reject").map(({ rule_id }) => rule_id);
}

/** A patch that rewires a graph leaves its turn plan to be written, and says so. */
function addedErrors(before, after) {
  const unmatched = errorCodes(before);
  return errorCodes(after).filter((code) => {
    const index = unmatched.indexOf(code);
    if (index >= 0) unmatched.splice(index, 1);
    return index < 0 && !code.startsWith("TURN_PLAN_");
  });
}

function* placesFit(report, textOf) {
  for (const { location, related = [], fix, suggestions = [] } of findingsOf(report)) {
    const edits = [fix ?? [], suggestions].flat().flatMap((each) => each.edits);
    for (const place of [location ?? [], related.map((each) => each.location), edits].flat()) {
      const lines = textOf(place.file)
        .replace(/^\uFEFF/, "")
        .split(/\r\n?|\n/);
      const isInside = (line, column) => line <= lines.length && column <= lines[line - 1].length + 1;
      const isOrdered =
        place.line < place.end_line || (place.line === place.end_line && place.column <= place.end_column);
      if (!isOrdered || !isInside(place.line, place.column) || !isInside(place.end_line, place.end_column)) {
        yield `a place lies outside its file: ${JSON.stringify(place)}`;
      }
    }
  }
}

function* patchHolds(inspection, { graph, project }) {
  if (!findingsOf(inspection.report).some(({ fix }) => fix)) return;
  const patched = {};
  for (const patch of parsePatch(formatPatch(changesFor(inspection))).filter(({ hunks }) => hunks.length > 0)) {
    const name = patch.oldFileName.slice(2);
    patched[name] = applyPatch(project.textOf(name), patch, { autoConvertLineEndings: false });
    if (patched[name] === false) return yield "the patch does not apply";
  }
  project.change(patched);
  const added = addedErrors(inspection.report, inspect(project.workspace(), graph).report);
  if (added.length > 0) yield `the patch adds ${added.join(", ")}`;
}

export function* reportHolds(report, { project, isThorough }) {
  if (report.ok !== (errorCodes(report).length === 0)) yield "`ok` disagrees with the errors";
  yield* placesFit(report, project.textOf);
  if (isThorough) yield* fitsReportSchema(JSON.stringify(report));
}

export function* validation(input) {
  const { graph, project } = input;
  const inspection = inspect(project.workspace(), graph);
  const { report } = inspection;
  yield* reportHolds(report, input);
  if (input.isThorough && JSON.stringify(inspect(project.newWorkspace(), graph).report) !== JSON.stringify(report))
    yield "a second report differs";
  yield* patchHolds(inspection, input);
  return report;
}

/** For a change to a source or build file of a valid graph. */
export function* neverAnError(input) {
  const report = yield* validation(input);
  if (!report.ok) yield `the file causes the error ${errorCodes(report).join(", ")}`;
}

/** For a change to a file of variables. */
export function* neverASecret(input) {
  if (JSON.stringify(yield* validation(input)).includes(SECRET)) yield "the report shows a variable's value";
}

/** For a change to a lock that does not fit the graph's code. */
export function* neverAPass(input) {
  const report = yield* validation(input);
  if (!errorCodes(report).includes("SOURCE_CHANGED")) yield "the lock lets changed code pass";
}

export function* description({ graph, project, isThorough }) {
  const describe = (workspace) => JSON.stringify(descriptionOf(inspect(workspace, graph)));
  const json = describe(project.workspace());
  yield* fitsDescribeSchema(json);
  if (isThorough && describe(project.newWorkspace()) !== json) yield "a second description differs";
}

export function* registryInit({ graph, project }) {
  const init = () => initRegistryOf(project.workspace(), [graph]).report;
  const { errors, written } = init();
  if (errors.length > 0 && project.written.length > 0) yield "it writes in spite of errors";
  if (written.length === 0) return;
  const fault = inspect(project.workspace(), graph).report.errors.find(({ node }) => node === "(registry)");
  if (fault) yield `it writes a broken registry: ${fault.detail}`;
  const again = init();
  if (again.written.length + again.extended.length > 0) yield "a second run writes again";
}
