import { type CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";
import { explain, listRules } from "../api/explain";
import { inspect } from "../api/inspect";
import { changesFor } from "../api/inspection";
import { searchRegistryOf } from "../api/search";
import { VERSION } from "../api/version";
import { nodeHost } from "../host/node-host";
import { formatPatch } from "../report/patch";
import { leadsInside, under } from "../source/files";
import { UsageError } from "../source/usage-error";
import type { Options } from "../workspace/options";
import { Workspace } from "../workspace/workspace";

const INSTRUCTIONS =
  "Validate each dora dataflow or bridge campaign before it runs. If the report is not ok, apply the patch, follow " +
  "the hints of the findings that have no fix, and validate again.";

const annotations = { readOnlyHint: true, idempotentHint: true, destructiveHint: false, openWorldHint: false };

const VALIDATE = z.strictObject({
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

const SEARCH = z.strictObject({
  provides: z.string().describe("A capability. An unknown one is answered with those that exist"),
  embodiment: z.string().optional().describe("Only nodes that support this robot"),
  installed: z.boolean().optional().describe("Only nodes that can launch here"),
});

const EXPLAIN = z.strictObject({
  code: z.string().optional().describe("A finding's code. Without one, all rules are listed"),
});

/** The answer is sent twice, as text and as data, and the official client hangs up on a message above 10 MiB. */
const LARGEST_ANSWER = 4 * 2 ** 20;

function answer(value: object, summary = ""): CallToolResult {
  const text = JSON.stringify(value);
  if (Buffer.byteLength(text) > LARGEST_ANSWER) {
    throw new UsageError(
      `${summary}the answer is larger than the limit of 4 MiB; the \`graphvet\` command can print it`,
    );
  }
  return { content: [{ type: "text", text }], structuredContent: { ...value } };
}

function validate(workspace: Workspace, { path, text, filename }: z.infer<typeof VALIDATE>): CallToolResult {
  const name = filename ?? path;
  if (name === undefined || (filename !== undefined && (text === undefined || path !== undefined))) {
    throw new UsageError("give `path`, or `text` with `filename`");
  }
  const { base } = workspace;
  if (!leadsInside(base, under(base, name), workspace.host)) throw new UsageError("the path leads outside the root");
  const inspection = inspect(workspace, name, text);
  const { report } = inspection;
  return answer(
    { report, patch: formatPatch(changesFor(inspection)) },
    `the graph is ${report.ok ? "ok" : "not ok"}, but `,
  );
}

function createServer(workspace: Workspace): McpServer {
  const server = new McpServer({ name: "graphvet", version: VERSION }, { instructions: INSTRUCTIONS });
  const description =
    "Decide whether a dora dataflow or a bridge campaign is safe to run. Gives `report`, with every fault, its place " +
    "and its remedy, and `patch`, a unified diff of all proven fixes for `git apply` in the root. Changes nothing.";
  server.registerTool("validate", { description, inputSchema: VALIDATE, annotations }, (request) =>
    validate(workspace, request),
  );
  server.registerTool(
    "search_registry",
    {
      description: "Find the vetted nodes that provide a capability, with their ports and schemas.",
      inputSchema: SEARCH,
      annotations,
    },
    (query) => answer(searchRegistryOf(workspace, query).report),
  );
  server.registerTool(
    "explain",
    {
      description: "Get a rule's reason, its remedy, and a bad and a good example.",
      inputSchema: EXPLAIN,
      annotations,
    },
    ({ code }) =>
      answer(
        code === undefined
          ? { rules: listRules().map(({ code, severity, summary }) => ({ code, severity, summary })) }
          : explain(code),
      ),
  );
  return server;
}

/** The root and the policy are those of this moment, and no caller can change them. */
export function serve(options: Options): void {
  const workspace = new Workspace(nodeHost(), options, { confinedToRoot: true });
  // The transport's own limit would end the server on a text that ours lets pass, or refuses with a finding.
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: Infinity });
  serveStdio(() => createServer(workspace), { transport });
}
