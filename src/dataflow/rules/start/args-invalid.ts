import {
  type Argument,
  type ArgumentParser,
  flagsOf,
  type Refusal,
  refusalsOf,
} from "../../../code/python/start/argparse";
import { nearNames } from "../../../findings/near-names";
import type { Remedy } from "../../../findings/rule";
import { count, names, quoted } from "../../../findings/wording";
import { replace } from "../../../source/edits";
import type { Span } from "../../../source/file";
import { wordIn } from "../../remedies/words";
import { type DataflowRule, inNode } from "../../rule";
import { examplesIn, ORCHARD } from "../../rule-examples";
import { pythonNodesOf, wordsForProgram } from "../../start/python-nodes";

interface Wording {
  readonly problem: string;
  readonly hint: string;
  /** What the refused word may have been meant as. */
  readonly near?: readonly string[];
}

const nameOf = ({ names: all }: Argument<Span>): string => all.find((name) => name.startsWith("--")) ?? all[0] ?? "";

function wordingOf(refusal: Refusal<Span>, parser: ArgumentParser<Span>): Wording {
  if (refusal.kind === "missing") {
    return {
      problem: `requires ${quoted(nameOf(refusal.argument))}, which \`args\` does not give`,
      hint: "Add it to `args`.",
    };
  }
  const word = quoted(refusal.word);
  if (refusal.kind === "ambiguous") {
    return {
      problem: `cannot tell whether ${word} means ${names(refusal.flags, "or")}`,
      hint: "Write the flag in full.",
    };
  }
  if (!("argument" in refusal)) {
    if (refusal.kind === "extra value") {
      return { problem: `has no place for the value ${word}`, hint: "Remove it, or put its flag before it." };
    }
    const flags = [...flagsOf(parser)].flatMap(([flag, { exits }]) => (exits ? [] : [flag]));
    const hint = flags.length > 0 ? `Remove it, or use one of its flags: ${names(flags, "or")}.` : "Remove it.";
    return { problem: `has no flag ${word}`, hint, near: nearNames(refusal.word, flags) };
  }
  const { argument } = refusal;
  const name = quoted(nameOf(argument));
  const choices = (argument.choices ?? []).map(String);
  switch (refusal.kind) {
    case "too few values":
      return {
        problem: `expects ${count(argument.fewestValues, "value")} after ${word}`,
        hint: `Add what is missing. A value that starts with a dash needs the form ${quoted(`${refusal.word}=VALUE`)}.`,
      };
    case "takes no value":
      return { problem: `takes no value for ${word}`, hint: "Write the flag alone, or leave it out." };
    case "wrong type":
      return {
        problem: `reads ${name} with \`${argument.type}()\`, which refuses ${word}`,
        hint: argument.type === "int" ? "Write a whole number, with no unit." : "Write a number, with no unit.",
      };
    case "not a choice":
      return {
        problem: `does not take ${word} for ${name}`,
        hint: `Write ${names(choices, "or")}.`,
        near: argument.type === "str" ? nearNames(refusal.word, choices) : [],
      };
  }
}

/** A misspelt flag also leaves the required one missing, which is no second fault. */
function withoutConsequences(refusals: readonly Refusal<Span>[]): Refusal<Span>[] {
  const unknown = refusals.flatMap((each) => (each.kind === "unknown flag" ? [each.word] : []));
  const isMeant = ({ names: flags }: Argument<Span>) => unknown.some((word) => nearNames(word, flags).length > 0);
  return refusals.filter((each) => each.kind !== "missing" || !isMeant(each.argument));
}

export const argsInvalid: DataflowRule = {
  code: "ARGS_INVALID",
  severity: "warning",
  stopsStart: true,
  summary: "A Python node's `argparse` refuses the node's `args`",
  why: "The node prints its usage and exits before it connects to dora.",
  remedy: "Give the flags and values that the node's parser declares.",
  examples: examplesIn("orchard", ORCHARD, "--unit grams", "--units grams"),
  *check(flow) {
    for (const python of pythonNodesOf(flow)) {
      const { program } = python;
      const parser = python.startup.facts?.parser;
      const words = parser && wordsForProgram(python, flow);
      if (!parser || !words) continue;
      const { args } = program;
      for (const refusal of withoutConsequences(refusalsOf(parser, words))) {
        const { problem, hint, near = [] } = wordingOf(refusal, parser);
        const word = args && "word" in refusal ? wordIn(args, refusal.word) : undefined;
        const respell = (meant: string): Remedy[] => {
          if (!word?.span || !/^[\w.-]+$/.test(meant)) return [];
          const title = `change ${quoted(word.text)} to ${quoted(meant)}`;
          return [{ title, edits: [replace(word.span, meant)], evidence: "code" }];
        };
        yield {
          ...inNode(program.node, word?.span ?? args ?? program.at),
          detail: `${quoted(program.node.id)} cannot start: its parser ${problem}`,
          hint,
          related: [
            "argument" in refusal
              ? { message: `${quoted(nameOf(refusal.argument))} is declared here`, at: refusal.argument.at }
              : { message: "the arguments are parsed here", at: parser.at },
          ],
          remedies: () => near.flatMap(respell),
        };
      }
    }
  },
};
