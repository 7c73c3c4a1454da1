import { descriptionOf } from "../api/describe";
import { inspect } from "../api/inspect";
import { findingsIn } from "../api/reports";
import { nodeHost } from "../host/node-host";
import { formatDescription } from "../report/description";
import { findingLine } from "../report/lines";
import { Workspace } from "../workspace/workspace";
import { conclude } from "./conclude";
import { type Flags, optionsFrom } from "./flags";
import { printError } from "./terminal";

/** As with `graph`, the exit status says whether the file could be read, not whether it is ok. */
export function describe(path: string, flags: Flags): void {
  const inspection = inspect(new Workspace(nodeHost(), optionsFrom(flags), { singleRun: true }), path);
  const isRead = !!(inspection.examined.flow ?? inspection.examined.campaign);
  if (!isRead) printError(findingsIn(inspection.report).map(findingLine).join(""));
  conclude(descriptionOf(inspection), isRead, flags, (description) => (isRead ? formatDescription(description) : ""));
}
