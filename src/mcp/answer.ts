import type { CallToolResult } from "@modelcontextprotocol/server";
import { UsageError } from "../source/usage-error";

/** The answer is sent twice, as text and as data, and the official client hangs up on a message above 10 MiB. */
const LARGEST_ANSWER = 4 * 2 ** 20;

/** `ok` is the verdict on a graph, which the caller learns even when the answer is too large. */
export function answer(value: object, ok?: boolean): CallToolResult {
  const text = JSON.stringify(value);
  if (Buffer.byteLength(text) > LARGEST_ANSWER) {
    const verdict = ok === undefined ? "" : `the graph is ${ok ? "ok" : "not ok"}, but `;
    throw new UsageError(
      `${verdict}the answer is larger than the limit of 4 MiB; the \`graphvet\` command can print it`,
    );
  }
  return { content: [{ type: "text", text }], structuredContent: { ...value } };
}
