// JSON-RPC owes an error to a request that it cannot take. The SDK drops such a line, and the client then waits for ever.
import { createInterface } from "node:readline";
import {
  type JSONRPCErrorResponse,
  ProtocolErrorCode,
  parseJSONRPCMessage,
  type Transport,
} from "@modelcontextprotocol/server";

const SHAPE = 'one object with only `"jsonrpc": "2.0"`, a text or whole `id`, a `method` and an object as `params`';

function refusalOf(message: unknown): JSONRPCErrorResponse[] {
  const fields: Record<string, unknown> = { ...(message as object) };
  const isNotification = typeof fields.method === "string" && !("id" in fields);
  const isResponse = !("method" in fields) && ("result" in fields || "error" in fields);
  if (isNotification || isResponse) return [];
  const { id } = fields;
  const error = { code: ProtocolErrorCode.InvalidRequest, message: `Invalid request: a request is ${SHAPE}` };
  // Where JSON-RPC has `"id": null`, MCP leaves the id out.
  return [{ jsonrpc: "2.0", ...((typeof id === "string" || typeof id === "number") && { id }), error }];
}

function refusalsOf(line: string): JSONRPCErrorResponse[] {
  let message: unknown;
  try {
    message = JSON.parse(line);
    parseJSONRPCMessage(message);
    return [];
  } catch (error) {
    if (!(error instanceof SyntaxError)) return [message].flat().flatMap(refusalOf);
    return [{ jsonrpc: "2.0", error: { code: ProtocolErrorCode.ParseError, message: "Parse error: not JSON" } }];
  }
}

/** Watches the lines that `transport` reads from `input`, and answers those that it drops. */
export function refuseMalformedRequests(input: NodeJS.ReadableStream, transport: Transport): void {
  createInterface({ input }).on("line", (line) => {
    // Sending fails only once the client is gone.
    for (const refusal of line.trim() ? refusalsOf(line) : []) transport.send(refusal).catch(() => {});
  });
}
