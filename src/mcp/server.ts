import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { VERSION } from "../api/version";
import type { HostAt } from "../host/host";
import type { Options } from "../workspace/options";
import { Workspace } from "../workspace/workspace";
import { AGENT_TOOLS } from "./commands";
import { refuseMalformedRequests } from "./malformed";
import { addTools } from "./tools";

const INSTRUCTIONS = `Validate each dora dataflow or bridge campaign before it runs. To compose a dataflow:
1. Call \`search_registry\` with no \`provides\` or \`id\`. That list has all that a draft needs.
2. Write \`nodes:\`, each with \`id\` (the manifest's), \`path\` (its \`source\`, from the graph's folder), \`inputs\` (\`port: node/output\`, or \`port: dora/timer/hz/N\` for \`timers_hz\`; dora 0.x has only \`millis/N\`), \`outputs\` (all that it may send) and any \`env\`. An input may stay unwired. Leave out the clock: the patch adds the barrier, the turn ports, their env and the turn plan.
3. Call \`validate\` with \`brief: true\`. Apply the patch, follow the hints of the other findings, and repeat until the report is ok and the patch is empty. You need not read the rules first: each finding says what to do.
A \`--flag\` in a hint is an option of this server, which only its user can set.`;

function createServer(workspace: Workspace): McpServer {
  const server = new McpServer({ name: "graphvet", version: VERSION }, { instructions: INSTRUCTIONS });
  addTools(server, workspace);
  return server;
}

/** The root and the policy are those of this moment, and no caller can change them. */
export function serve(options: Options, hostAt: HostAt): void {
  const workspace = new Workspace(hostAt("."), options, { confinedToRoot: true, commands: AGENT_TOOLS });
  // The transport's own limit would end the server on a text that ours lets pass, or refuses with a finding.
  const transport = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: Infinity });
  serveStdio(() => createServer(workspace), { transport });
  refuseMalformedRequests(process.stdin, transport);
}
