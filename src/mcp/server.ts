import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { VERSION } from "../api/version";
import { nodeHost } from "../host/node-host";
import type { Options } from "../workspace/options";
import { Workspace } from "../workspace/workspace";
import { refuseMalformedRequests } from "./malformed";
import { addTools } from "./tools";

const INSTRUCTIONS =
  "To compose a dora dataflow, first list the vetted nodes with `search_registry`. Validate each dataflow or bridge " +
  "campaign before it runs, with `brief: true`. Apply the patch, follow the hints of the findings that it does not " +
  "fix, and validate again, until the report is ok and the patch is empty.";

function createServer(workspace: Workspace): McpServer {
  const server = new McpServer({ name: "graphvet", version: VERSION }, { instructions: INSTRUCTIONS });
  addTools(server, workspace);
  return server;
}

/** The root and the policy are those of this moment, and no caller can change them. */
export function serve(options: Options): void {
  const workspace = new Workspace(nodeHost(), options, { confinedToRoot: true });
  // The transport's own limit would end the server on a text that ours lets pass, or refuses with a finding.
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: Infinity });
  serveStdio(() => createServer(workspace), { transport });
  refuseMalformedRequests(process.stdin, transport);
}
