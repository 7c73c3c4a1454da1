// A `build` as dora splits it: a program on each line, and no shell.

/** Words end at a space. One that starts with a double quote runs on to a double quote before a space. */
const WORD = /"(.*?)"(?= |$)|".*|[^ ]+/gs;

export function wordsOf(line: string): string[] {
  return Array.from(line.matchAll(WORD), ([word, inQuotes]) => inQuotes ?? word);
}

export function linesOf(build: string): string[] {
  return build.split(/\r?\n/).filter((line) => line.trim() !== "");
}

/** Something in a line that its author expects a shell to read. */
export interface ShellHabit {
  readonly kind: "syntax" | "single quote" | "inner quote" | "open quote" | "comment";
  readonly word: string;
}

const SHELL_WORD = /[|;`]|&&|^&$|^\d?>|^<|^\\$|\$[\w{(]|^~\//;
/** Parts of a word that the tool reads itself: a CMake list, the loader's `$ORIGIN`, and pip's markers. */
const FOR_THE_TOOL = /(?<=^[\w:-]{1,200}=(?!=)\S{0,2000})[;|](?=[^;|])|\$\{?ORIGIN\b|;(?=(python|platform|sys|os)_)/g;
const SHELL_START = /^(cd|export|source|\.|set|if|for|\w+=.*)$/;
const QUOTED_WORD = /(?<=^| )"(?:[^"]|"(?! |$))*("|$)/g;

export function shellHabitIn(line: string): ShellHabit | undefined {
  const text = line.trim();
  if (text.startsWith("#")) return { kind: "comment", word: "#" };
  const startsShell = /(^|[ /])(ba|z|da|k)?sh(\.exe)? |^(cmd|powershell|pwsh|ssh|docker|python[\d.]*)\b/.test(text);
  let open: string | undefined;
  // Quoted text is one word. Only a variable in it needs a shell, and then only if the line starts none.
  const bare = text.replace(QUOTED_WORD, (word, closing) => {
    if (!closing) open = word;
    return (!startsShell && /\$\{?\w+/.exec(word)?.[0]) || "_";
  });
  if (open) return { kind: "open quote", word: open };
  const words = bare.split(/\s+/);
  const [first = ""] = words;
  if (SHELL_START.test(first)) return { kind: "syntax", word: first };
  for (const word of words) {
    if (/^(-[\w-]+=)?'/.test(word)) return { kind: "single quote", word };
    if (word === "#") return { kind: "comment", word };
    if (word.split('"').length === 2) return { kind: "inner quote", word };
    if (SHELL_WORD.test(word) && SHELL_WORD.test(word.replace(FOR_THE_TOOL, ""))) return { kind: "syntax", word };
  }
  return undefined;
}
