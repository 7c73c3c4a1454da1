// A client of the built MCP server.
import { cpSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { beforeAll, onTestFinished } from "vitest";
import { CLI } from "./cli.mjs";
import { TABLETOP, write } from "./project.mjs";

async function connect(cwd, flags = []) {
  const client = new Client({ name: "test", version: "0" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp", ...flags], cwd }));
  const call = (name, args) => client.callTool({ name, arguments: args });
  const ask = async (name, args) => {
    const { content, structuredContent } = await call(name, args);
    return structuredContent ?? content[0].text;
  };
  return { client, call, ask, validate: (args) => ask("validate", args) };
}

/** A server for one test. `call` gives a tool's whole result, and `ask` only its data or its text. */
export async function agentIn(cwd, ...flags) {
  const agent = await connect(cwd, flags);
  onTestFinished(() => agent.client.close());
  return agent;
}

/** Starts one server for the tests of a file. The function that it gives makes its root a fresh copy of the example. */
export function shareServer() {
  let [root, agent] = [];
  beforeAll(async () => {
    root = realpathSync(mkdtempSync(join(tmpdir(), "graphvet agent ")));
    cpSync(TABLETOP, root, { recursive: true });
    agent = await connect(root);
    return async () => {
      await agent.client.close();
      rmSync(root, { recursive: true });
    };
  });
  return (files = {}) => {
    for (const name of readdirSync(root)) rmSync(join(root, name), { recursive: true });
    cpSync(TABLETOP, root, { recursive: true });
    write(root, files);
    return { root, ...agent };
  };
}
