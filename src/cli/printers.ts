// One printer for each `--format`. Each takes the files one by one, so that a run never holds them all.

import { type Change, changesFor, type Inspection } from "../api/inspection";
import { type FlatFinding, findingsIn } from "../api/reports";
import { withFileNames } from "../report/file-names";
import { githubLine } from "../report/lines";
import { jsonLine, printable } from "../report/printable";
import { namesFromTop } from "../workspace/repository";
import type { Workspace } from "../workspace/workspace";
import type { Printer } from "./printer";
import { print, printError } from "./terminal";
import type { TextFlags } from "./text-printer";

/** A code host looks for a finding's file from the top of the repository. */
function findingsFromTop({ host }: Workspace): (inspection: Inspection) => FlatFinding[] {
  const fromTop = namesFromTop(host);
  return ({ report }) => findingsIn(report).map((finding) => withFileNames(finding, fromTop));
}

export async function printSarif(findings: readonly FlatFinding[], failures: readonly string[]): Promise<void> {
  print(jsonLine((await import("../report/sarif")).sarifLog(findings, failures)));
}

function sarif(workspace: Workspace): Printer {
  const findingsOf = findingsFromTop(workspace);
  const findings: FlatFinding[][] = [];
  return {
    add: (inspection) => void findings.push(findingsOf(inspection)),
    finish: ({ failures }) => printSarif(findings.flat(), failures),
  };
}

function github(workspace: Workspace): Printer {
  const findingsOf = findingsFromTop(workspace);
  return { add: (inspection) => print(findingsOf(inspection).map(githubLine).join("")) };
}

async function patch(): Promise<Printer> {
  const { formatPatch } = await import("../report/patch");
  // A file gets one diff, from the last graph that changes it: that one includes the earlier changes.
  const byName = new Map<string, Change>();
  return {
    add(inspection, shared) {
      const changes = shared ? shared.addPatch(inspection) : changesFor(inspection);
      for (const change of changes) byName.set(change.name, change);
      const { report } = inspection;
      if (!report.ok && changes.length === 0 && !findingsIn(report).some(({ fix }) => fix))
        printError(`${printable(report.graph)}: no error has a proven fix; see the report for hints\n`);
    },
    finish() {
      print(formatPatch([...byName.values()]));
      for (const name of [...byName.keys()].filter((each) => /^(\/|\.\.\/)/.test(each))) {
        printError(
          `${printable(name)}: \`git apply\` takes no path outside the working directory, so run both above this file\n`,
        );
      }
    },
  };
}

export const PRINTERS = {
  text: async (workspace: Workspace, flags: TextFlags) =>
    (await import("./text-printer")).textPrinter(workspace, flags),
  json: (): Printer => ({ add: ({ report }) => print(jsonLine(report)) }),
  sarif,
  github,
  patch,
};
