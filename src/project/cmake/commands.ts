// The commands of a `CMakeLists.txt`. The language is only `name(arguments)`, with comments and quotes.

export interface Command {
  /** In lower case. */
  readonly name: string;
  readonly words: readonly string[];
}

const TOKEN = /\s+|#?\[(=*)\[|#.*|[()"]|(?:[^\s()#"\\]|\\[\s\S])[^\s()#"\\]*/y;

function endOfQuote(text: string, from: number): number {
  for (let at = from; at < text.length; at += text[at] === "\\" ? 2 : 1) if (text[at] === '"') return at;
  return -1;
}

/** None when a bracket or a quote is left open. */
export function commandsIn(text: string): Command[] | undefined {
  const commands: Command[] = [];
  let [name, depth] = ["", 0];
  let words: string[] = [];
  for (let at = 0; at < text.length; ) {
    TOKEN.lastIndex = at;
    const [token, equals] = TOKEN.exec(text) ?? [];
    if (!token) return undefined;
    at += token.length;
    if (token === '"' || equals !== undefined) {
      const closing = token === '"' ? token : `]${equals}]`;
      const end = token === '"' ? endOfQuote(text, at) : text.indexOf(closing, at);
      if (end < 0) return undefined;
      if (!token.startsWith("#")) words.push(text.slice(at, end));
      at = end + closing.length;
    } else if (token === "(") {
      if (depth++ === 0) words = [];
    } else if (token === ")") {
      if (--depth < 0) return undefined;
      if (depth === 0) commands.push({ name: name.toLowerCase(), words });
    } else if (/^[\s#]/.test(token)) continue;
    else if (depth === 0) name = token;
    else words.push(token);
  }
  return depth === 0 ? commands : undefined;
}
