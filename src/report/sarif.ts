import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Sarif from "sarif";
import { type Explanation, listRules } from "../api/explain";
import type { FlatFinding } from "../api/reports";
import { VERSION } from "../api/version";
import type { Fix } from "../findings/finding";
import { groupBy } from "../graph/digraph";
import type { Location } from "../source/file";
import { printable } from "./printable";

/** In a SARIF message, braces would be placeholders and brackets a link. */
function message(text: string): Sarif.Message {
  return {
    text: printable(text)
      .replace(/[{}]/g, "$&$&")
      .replace(/\[(?=[^\]]{0,300}\]\()|\](?=\()/g, "\\$&"),
  };
}

function artifact(file: string): Sarif.ArtifactLocation {
  return { uri: isAbsolute(file) ? pathToFileURL(file).href : encodeURIComponent(file).replaceAll("%2F", "/") };
}

function region({ line, column, end_line, end_column }: Location): Sarif.Region {
  return { startLine: line, startColumn: column, endLine: end_line, endColumn: end_column };
}

function place(location: Location): Sarif.Location {
  return { physicalLocation: { artifactLocation: artifact(location.file), region: region(location) } };
}

function fixOf({ title, edits }: Fix): Sarif.Fix {
  const artifactChanges = Array.from(
    groupBy(edits, (edit) => edit.file),
    ([file, own]) => ({
      artifactLocation: artifact(file),
      replacements: own.map((edit) => ({ deletedRegion: region(edit), insertedContent: { text: edit.text } })),
    }),
  );
  return { description: message(title), artifactChanges };
}

function descriptor(rule: Explanation): Sarif.ReportingDescriptor {
  const { code, severity, summary, why, remedy, bad, good, dialect } = rule;
  const fenced = (example: string): string => `\`\`\`${dialect === "campaign" ? "json" : "yaml"}\n${example}\`\`\``;
  return {
    id: code,
    shortDescription: message(summary),
    fullDescription: message(why),
    help: {
      ...message(`${why} ${remedy}`),
      markdown: `${why}\n\n${remedy}\n\nBad:\n\n${fenced(bad)}\n\nGood:\n\n${fenced(good)}`,
    },
    defaultConfiguration: { level: severity },
  } as Sarif.ReportingDescriptor;
}

function invocation(failures: readonly string[]): Sarif.Invocation {
  if (failures.length === 0) return { executionSuccessful: true };
  const toolExecutionNotifications = failures
    .flatMap((failure) => failure.split("\n"))
    .map((line): Sarif.Notification => ({ level: "error", message: message(line) }));
  return { executionSuccessful: false, exitCode: 2, toolExecutionNotifications };
}

/** `failures` say why the run has no verdict on something. */
export function sarifLog(findings: readonly FlatFinding[], failures: readonly string[]): Sarif.Log {
  const rules = listRules();
  const results = findings.map(
    (finding): Sarif.Result => ({
      ruleId: finding.code,
      ruleIndex: rules.findIndex((rule) => rule.code === finding.code),
      level: finding.severity,
      message: message(`${finding.subject}: ${finding.message}. ${finding.hint}`),
      locations: [place(finding.location)],
      ...(finding.related && {
        relatedLocations: finding.related.map((related, id) => ({
          id,
          message: message(related.message),
          ...place(related.location),
        })),
      }),
      ...(finding.fix && { fixes: [fixOf(finding.fix)] }),
    }),
  );
  const driver = { name: "graphvet", version: VERSION, rules: rules.map(descriptor) };
  return {
    $schema: "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver }, invocations: [invocation(failures)], columnKind: "utf16CodeUnits", results }],
  };
}
