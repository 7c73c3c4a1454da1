export type Dialect = "dataflow" | "campaign";

export function dialectByName(path: string): Dialect | undefined {
  if (/\.json$/i.test(path)) return "campaign";
  return /\.ya?ml$/i.test(path) ? "dataflow" : undefined;
}

/** For text that does not parse: a broken graph must still be reported, not skipped. */
export function seemsLike(dialect: Dialect, text: string): boolean {
  if (dialect === "campaign")
    return /"bridge_campaign"/.test(text) || (/"campaign_id"/.test(text) && /"nodes"/.test(text));
  // A template, or a list of hosts: it has members, and none with a field that a node needs.
  const hasOtherMembers = /\{\{|- \w+:/.test(text) && !/\b(id|path|inputs|outputs|operators?)["']?:/.test(text);
  const isOfAnotherKind = /^\W?(module|kind|apiVersion)[ \t]*:/m.test(text) || hasOtherMembers;
  return /^[^\n\w#]{0,8}nodes["']?[ \t]*:/m.test(text) && !isOfAnotherKind;
}
