import type { CallToolResult, McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { descriptionOf } from "../api/describe";
import { explainWith, listRules } from "../api/explain";
import { inspect } from "../api/inspect";
import type { Inspection } from "../api/inspection";
import { changesWithPlan } from "../api/plan-patch";
import { searchRegistryOf } from "../api/search";
import { formatPatch } from "../report/patch";
import { leadsInside, under } from "../source/files";
import { UsageError } from "../source/usage-error";
import { registryOf } from "../workspace/dataflow-setting";
import type { Workspace } from "../workspace/workspace";
import { answer } from "./answer";
import { AGENT_TOOLS } from "./commands";
import { listEntryOf } from "./listing";
import { reportForAgents } from "./report";

const GRAPH = z.strictObject({
  path: z
    .string()
    .min(1)
    .optional()
    .describe("A saved graph, relative to the root: .yaml or .yml for a dataflow, .json for a campaign"),
  text: z.string().optional().describe("The text of a graph that is not saved; it needs `filename`"),
  filename: z
    .string()
    .min(1)
    .optional()
    .describe("Where `text` would be saved, relative to the root. The paths in the graph start at its folder"),
});

const VALIDATE = GRAPH.extend({
  brief: z
    .boolean()
    .optional()
    .describe("Recommended. Leaves out what the patch repeats, and what follows from another finding"),
});

const SEARCH = z.strictObject({
  provides: z.string().optional().describe("Only nodes with this capability"),
  id: z.string().optional().describe("Only the node with this id"),
  embodiment: z.string().optional().describe("Only nodes that support this robot"),
  installed: z.boolean().optional().describe("Only nodes that can launch here"),
});

const EXPLAIN = z.strictObject({
  code: z.string().optional().describe("A finding's code. Without one, all rules are listed"),
});

/** The least that `git apply` takes without a flag. */
const CONTEXT_LINES = 1;

function inspectRequested(workspace: Workspace, { path, text, filename }: z.infer<typeof GRAPH>): Inspection {
  const name = filename ?? path;
  if (name === undefined || (filename !== undefined && (text === undefined || path !== undefined))) {
    throw new UsageError("give `path`, or `text` with `filename`");
  }
  const { base } = workspace;
  if (!leadsInside(base, under(base, name), workspace.host)) throw new UsageError("the path leads outside the root");
  return inspect(workspace, name, text);
}

function validate(workspace: Workspace, request: z.infer<typeof VALIDATE>): CallToolResult {
  const inspection = inspectRequested(workspace, request);
  const report = reportForAgents(inspection.report, request.brief ?? false);
  return answer({ report, patch: formatPatch(changesWithPlan(inspection), CONTEXT_LINES) }, inspection.report.ok);
}

function search(workspace: Workspace, query: z.infer<typeof SEARCH>): CallToolResult {
  const { report } = searchRegistryOf(workspace, query);
  if (query.provides !== undefined || query.id !== undefined) return answer(report);
  const registry = registryOf(workspace, workspace.project());
  return answer({ ...report, matches: report.matches.map((match) => listEntryOf(match, registry)) });
}

function explainRule({ code }: z.infer<typeof EXPLAIN>): CallToolResult {
  if (code === undefined)
    return answer({ rules: listRules().map(({ code, severity, summary }) => ({ code, severity, summary })) });
  return answer(explainWith(AGENT_TOOLS, code));
}

export function addTools(server: McpServer, workspace: Workspace): void {
  const annotations = { readOnlyHint: true, idempotentHint: true, destructiveHint: false, openWorldHint: false };
  const tool = <Schema>(description: string, inputSchema: Schema) => ({ description, inputSchema, annotations });
  server.registerTool(
    "validate",
    tool(
      "Decide whether a dora dataflow or a bridge campaign is safe to run. Gives `report`, with every fault, its " +
        "place and its remedy, and `patch`, a unified diff for `git apply` in the root. The patch has all proven " +
        "fixes, and the new turn plan once no other error is left. A finding's `suggestions` are guesses, " +
        "which the patch leaves out: apply one only if it is what you meant. Changes nothing.",
      VALIDATE,
    ),
    (request) => validate(workspace, request),
  );
  server.registerTool(
    "search_registry",
    tool(
      "Find vetted nodes. With `provides` or `id` it gives whole manifests, and with neither a short list of all. " +
        "`rungs` are the perception rungs at which a node can be fed, and `source` starts at the root.",
      SEARCH,
    ),
    (query) => search(workspace, query),
  );
  server.registerTool(
    "explain",
    tool("For a finding whose hint was not enough: its rule's reason, and a bad and a good example.", EXPLAIN),
    explainRule,
  );
  server.registerTool(
    "describe",
    tool(
      "For a launcher; it judges nothing more than `validate`. Shows a graph as it was resolved: a dataflow's wiring, rung, participants, turn plan and file " +
        "hashes, or a campaign's waves and providers.",
      GRAPH,
    ),
    (request) => {
      const description = descriptionOf(inspectRequested(workspace, request));
      return answer(description, description.ok);
    },
  );
}
