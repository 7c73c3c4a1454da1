// The commands that print one report: the fixtures' and the rules'.

import { replayFolder } from "../api/campaigns";
import { auditReport, demoReport } from "../api/demo";
import { explain, listRules } from "../api/explain";
import { nodeHost } from "../host/node-host";
import { formatDemo, formatExplanation, formatMatrix, formatRules } from "../report/listings";
import { UsageError } from "../source/usage-error";
import { Workspace } from "../workspace/workspace";
import { conclude } from "./conclude";
import type { Flags } from "./flags";

export function replayFixtures(folder: string | undefined, flags: Flags): void {
  if (folder === undefined) throw new UsageError("name the folder of fixtures with --input");
  const matrix = replayFolder(new Workspace(nodeHost(), flags), folder);
  conclude(matrix, matrix.status === "pass", flags, formatMatrix);
}

export function demo(flags: Flags & { audit?: boolean }): void {
  const report = flags.audit ? auditReport(nodeHost) : demoReport(nodeHost);
  conclude(report, report.status === "pass", flags, formatDemo);
}

export function explainRule(code: string | undefined, flags: Flags): void {
  if (code === undefined) conclude({ rules: listRules() }, true, flags, ({ rules }) => formatRules(rules));
  else conclude(explain(code), true, flags, formatExplanation);
}
