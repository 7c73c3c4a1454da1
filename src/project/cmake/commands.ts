// The commands of a `CMakeLists.txt`. The language is only `name(arguments)`, with comments and quotes.

export interface Command {
  /** In lower case. */
  readonly name: string;
  readonly words: readonly string[];
}

const BRACKETS = /#?\[(?<level>=*)\[(?<inBrackets>[\s\S]*?)\]\k<level>\]/;
const QUOTES = /"(?<inQuotes>[^"\\]*(?:\\[\s\S][^"\\]*)*)"/;
const LEFT_OPEN = /(?<open>#?\[=*\[|"|\\$)/;
const OTHER = /#.*|[()]|(?:[^\s\\]|\\[\s\S])[^\s()#"\\]*/;
const TOKEN = new RegExp([BRACKETS, QUOTES, LEFT_OPEN, OTHER].map(({ source }) => source).join("|"), "g");

/** None when a bracket or a quote is left open. */
export function commandsIn(text: string): Command[] | undefined {
  const commands: Command[] = [];
  let [name, depth] = ["", 0];
  let words: string[] = [];
  for (const { 0: token, groups = {} } of text.matchAll(TOKEN)) {
    if (groups.open) return undefined;
    if (token.startsWith("#")) continue;
    const inside = groups.inQuotes ?? groups.inBrackets;
    if (inside !== undefined) words.push(inside);
    else if (token === "(") {
      if (depth++ === 0) words = [];
    } else if (token === ")") {
      if (--depth < 0) return undefined;
      if (depth === 0) commands.push({ name: name.toLowerCase(), words });
    } else if (depth === 0) name = token;
    else words.push(token);
  }
  return depth === 0 ? commands : undefined;
}
