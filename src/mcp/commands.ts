import type { Commands } from "../findings/commands";

/** An agent has tools in place of commands. It cannot pass a flag, since those are fixed when the server starts. */
export const AGENT_TOOLS: Commands = {
  option: (flag) => `the server's \`${flag.slice(2)}\` option`,
  searchRegistry(query = {}) {
    const pairs = Object.entries(query).map(([name, value]) => `${name}: ${value}`);
    return `the \`search_registry\` tool${pairs.length > 0 ? ` (${pairs.join(", ")})` : ""}`;
  },
  explain: (code) => `the \`explain\` tool (${code ?? "no code"})`,
  writeTurnPlan: "apply the `patch` of the `validate` tool for the new plan",
};
