// Hints are written for the command line. An agent has the tools instead, and cannot pass a flag.

/** These are fixed when the server starts. */
const SERVER_FLAG =
  /`--(python|embodiment|root|no-registry|dora|hub-index|dotenv|deny-unchecked|provider|workers|require-existing-plan|strict|max-size)( [^`]*)?`|--(max-size)\b/g;

function searchCall(flags: string): string {
  const pairs = Array.from(flags.matchAll(/--(\w+) (\S+)/g), ([, name, value]) => `${name}: ${value}`);
  return `the \`search_registry\` tool${pairs.length > 0 ? ` (${pairs.join(", ")})` : ""}`;
}

export function forAgents(text: string): string {
  return text
    .replace(/`(?:graphvet )?registry search([^`]*)`/g, (_, flags: string) => searchCall(flags))
    .replace(/`graphvet explain(?: (\w+))?`/g, (_, code?: string) => `the \`explain\` tool (${code ?? "no code"})`)
    .replace(
      /\b([Rr])un `(?:graphvet )?validate --write-turn-plan`(?: on (?:this|the) graph)?/g,
      (_, first: string) =>
        `${first === "R" ? "Apply" : "apply"} the \`patch\` of the \`validate\` tool for the new plan`,
    )
    .replace(/`--write-turn-plan`/g, "the patch")
    .replace(
      SERVER_FLAG,
      (_, name?: string, value = "", bare?: string) => `the server's \`${name ?? bare}${value}\` option`,
    )
    .replace(/(^|\. )the (server's|`\w+` tool)/g, "$1The $2");
}
