import type { Workspace } from "../workspace/workspace";
import { inspectCampaign } from "./inspect-campaign";
import { inspectDataflow } from "./inspect-dataflow";
import { type Inspection, openGraph } from "./inspection";

/** Judges the file `name`, or `text` as if it were saved there. */
export function inspect(workspace: Workspace, name: string, text?: string | Uint8Array): Inspection {
  const opened = openGraph(workspace, name, text);
  return opened.dialect === "campaign" ? inspectCampaign(opened) : inspectDataflow(opened);
}
