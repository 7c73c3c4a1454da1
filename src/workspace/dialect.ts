export type Dialect = "dataflow" | "campaign";

export function dialectByName(path: string): Dialect | undefined {
  if (/\.json$/i.test(path)) return "campaign";
  return /\.ya?ml$/i.test(path) ? "dataflow" : undefined;
}

/** For text that does not parse: a broken graph must still be reported, not skipped. */
export function seemsLike(dialect: Dialect, text: string): boolean {
  if (dialect === "campaign")
    return /"bridge_campaign"/.test(text) || (/"campaign_id"/.test(text) && /"nodes"/.test(text));
  const isOfAnotherKind =
    /^\W?(module|kind|apiVersion)[ \t]*:/m.test(text) || (text.includes("{{") && !/\bid:/.test(text));
  return /^[^\n\w#]{0,8}nodes["']?[ \t]*:/m.test(text) && !isOfAnotherKind;
}
