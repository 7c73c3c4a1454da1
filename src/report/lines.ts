// Formats with one line for each finding.
import { type FlatFinding, findingsIn, type Report } from "../api/reports";
import { printable } from "./printable";

function findingLine({ location, severity, code, subject, message, hint }: FlatFinding): string {
  const { file, line, column } = location;
  return `${printable(`${file}:${line}:${column}: ${severity} ${code} at ${subject}: ${message}. ${hint}`)}\n`;
}

/** For stderr, beside other output. */
export const findingLines = (report: Report): string => findingsIn(report).map(findingLine).join("");

const data = (text: string): string => printable(text).replaceAll("%", "%25");
const property = (text: string): string => data(text).replaceAll(":", "%3A").replaceAll(",", "%2C");

/** A GitHub Actions workflow command. */
export function githubLine({ location, severity, code, subject, message, hint }: FlatFinding): string {
  const { file, line, column, end_line, end_column } = location;
  // GitHub takes columns only on a single line.
  const columns = line === end_line ? `,col=${column},endColumn=${end_column}` : "";
  const place = `file=${property(file)},line=${line},endLine=${end_line}${columns}`;
  return `::${severity} ${place},title=${property(code)}::${data(`${subject}: ${message}`)}%0A${data(hint)}\n`;
}
