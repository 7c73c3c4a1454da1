import { split } from "shlex";
import { type Launched, launchedBy } from "../../project/python/command-line";
import { memoize } from "../../source/memo";
import type { Flow, LocalProgram } from "../model";

/** A comment, or a piece in which a `#` starts none: an escape, or text in quotes that may be left open. */
const COMMENT_OR_QUOTED = /(?<=^|[ \t\n])#[^\n]*|\\.#?|'[^']*'?|".*?(?<!\\)(?:\\\\)*"|".*/gs;

/** Cuts out each unquoted word that starts with `#`, with the rest of its line, as dora does. */
export function withoutComments(args: string): { kept: string; dropped: string[] } {
  const dropped: string[] = [];
  const kept = args.replace(COMMENT_OR_QUOTED, (piece) => {
    if (!piece.startsWith("#")) return piece;
    dropped.push(piece);
    return "";
  });
  return { kept, dropped };
}

/** The words that the program receives; none when dora cannot split them. */
export function wordsOfArgs(args: string): string[] | undefined {
  try {
    return split(withoutComments(args).kept);
  } catch {
    return undefined;
  }
}

/** The same for the dora that judges. */
export function receivedWords(args: string, { dora }: Flow): string[] | undefined {
  return dora.has("splitsArgsAtWhitespace") ? args.split(/\s+/).filter(Boolean) : wordsOfArgs(args);
}

/** The words of a node's `args`, unless they go to a script. */
export const argumentsOf = memoize((program: LocalProgram, flow: Flow): readonly string[] => {
  const args = program.isScript ? undefined : program.args;
  return (args && receivedWords(args.text, flow)) ?? [];
});

/** The script, module or command that a node's `args` hand to an interpreter or a wrapper. */
export function launchedOf(program: LocalProgram, flow: Flow): Launched | undefined {
  return launchedBy(program.relative, argumentsOf(program, flow));
}
