import { asCertain, certain, type Remedy } from "../../../findings/rule";
import { names, quoted } from "../../../findings/wording";
import { linesOf, type ShellHabit, shellHabitIn } from "../../../project/build/lines";
import { replace } from "../../../source/edits";
import { rewrite } from "../../../source/restyle";
import type { Scalar } from "../../../source/tree";
import { BEHAVIOURS } from "../../dora/differences";
import type { Dora } from "../../dora/dora";
import type { FlowNode, Program } from "../../model";
import { withoutComments, wordsOfArgs } from "../../project/arguments";
import { placeOf, wordIn } from "../../remedies/words";
import { type DataflowRule, type FlowFault, inNode } from "../../rule";
import { examplesIn, PLAIN } from "../../rule-examples";

const PARAMETER = /\$\{_param\.(\w*)\}|\$PARAM_(\w+)/g;
const SINGLE_QUOTED = /(?<= )'([^'"$`\\]*)'(?= |$)/g;

const DOUBLE_QUOTE = /(?<=^| )"\S*/;
/** A quote that opens a word or a flag's value. One inside a word, as in JSON, may be meant for the program. */
const OPENING_QUOTE = /(?<=^|\s)(-[\w-]+=)?["']\S*/;
const USE_A_SCRIPT = "Put the commands in a script, and run that in `build`.";

type Wording = [detail: string, hint: string];

function wordingOf({ kind, word }: ShellHabit, dora: Dora): Wording {
  if (kind.endsWith("quote") && !dora.has("buildHasQuotes")) {
    return [
      `${dora.name} reads no quotes in \`build\`, so the program receives ${quoted(word)}`,
      "Remove the quotes. If a word must hold a space, put the command in a script and run that.",
    ];
  }
  switch (kind) {
    case "syntax":
      return [
        `dora runs \`build\` without a shell, so ${quoted(word)} is just a word there`,
        dora.isSurelyIn(BEHAVIOURS.buildHasQuotes)
          ? 'Put each command on a line of its own, or wrap the line in `sh -c "…"`, with double quotes.'
          : USE_A_SCRIPT,
      ];
    case "single quote":
      return [
        `dora does not read single quotes in \`build\`, so the program receives ${quoted(word)}`,
        "Use double quotes, around a whole word.",
      ];
    case "inner quote":
      return [
        `dora reads a quote only at the start of a word, so the program receives ${quoted(word)}`,
        "Put the double quotes around the whole word.",
      ];
    case "open quote":
      return [`\`build\` has an open quote at ${quoted(word)}`, "Close the quote on the same line."];
    case "comment":
      return [
        "`build` has no comments: dora takes `#` for a program or an argument",
        "Move the comment above `build`.",
      ];
  }
}

/** Inside a quoted YAML value, the new quotes could need escapes. */
function doubleQuoting(build: Scalar, line: string, dora: Dora): Remedy[] {
  const { span } = wordIn(build, line.trim());
  const changed = line.trim().replace(SINGLE_QUOTED, '"$1"');
  if (!span || build.style === "double" || habitIn(changed, dora)) return [];
  const remedy = { title: "use double quotes", edits: [replace(span, changed)] };
  return [dora.isSurelyIn(BEHAVIOURS.buildHasQuotes) ? asCertain(remedy) : remedy];
}

function habitIn(line: string, dora: Dora): ShellHabit | undefined {
  const word = dora.has("buildHasQuotes") ? undefined : DOUBLE_QUOTE.exec(line)?.[0];
  return shellHabitIn(line) ?? (word === undefined ? undefined : { kind: "inner quote", word });
}

/** What the older versions make of a `build` with several lines. */
function layoutProblem(build: string, dora: Dora): Wording | undefined {
  const commands = linesOf(build).length;
  if (commands > 1 && !dora.has("buildHasLines"))
    return [`${dora.name} runs all the lines of \`build\` as one command`, USE_A_SCRIPT];
  const lines = build.replace(/\r?\n$/, "").split("\n").length;
  if (commands === 0 || lines === commands || !dora.has("blankBuildLineFails")) return undefined;
  return [`${dora.name} takes a blank line in \`build\` for an empty command, and fails`, "Remove the blank line."];
}

function buildFault(node: FlowNode, build: Scalar, dora: Dora): FlowFault | undefined {
  for (const line of linesOf(build.text)) {
    const habit = habitIn(line, dora);
    if (!habit) continue;
    const [detail, hint] = wordingOf(habit, dora);
    const at = placeOf(wordIn(build, line.trim()));
    return { ...inNode(node, at), detail, hint, remedies: () => doubleQuoting(build, line, dora) };
  }
  const problem = layoutProblem(build.text, dora);
  return problem && { ...inNode(node, build), detail: problem[0], hint: problem[1] };
}

function splittingProblem(args: string, dora: Dora): Wording | undefined {
  const word = dora.has("splitsArgsAtWhitespace") && OPENING_QUOTE.exec(args)?.[0];
  if (word) {
    const detail = `${dora.name} cuts \`args\` at each space and reads no quotes, so the node receives ${quoted(word)}`;
    return [detail, "Remove the quotes. Pass a value that holds a space in `env`."];
  }
  if (!dora.has("splitsArgsLikeShell")) return undefined;
  if (!wordsOfArgs(args)) {
    const detail = "`args` has an open quote or ends in a backslash, so dora cannot start the node";
    return [detail, "Close the quote, or escape it with a backslash."];
  }
  const [dropped] = withoutComments(args).dropped;
  if (dropped === undefined) return undefined;
  const detail = `dora takes ${quoted(dropped)} in \`args\` for a comment, so the node does not receive it`;
  return [detail, "Put quotes around the word that starts with `#`, or move the comment out of `args`."];
}

/** Each parameter in `args` that dora leaves as text, with the spelling that it would replace, if there is one. */
function unreplaced({ node: { scope }, origin }: Program, args: string, dora: Dora): Map<string, string | undefined> {
  const left = new Map<string, string | undefined>();
  for (const [text, key, variable] of args.matchAll(PARAMETER)) {
    if (key === undefined && !scope.use) continue;
    const name = `PARAM_${(key ?? variable ?? "").toUpperCase()}`;
    const given = scope.params.flatMap((layer) => layer.get(name)?.key.text ?? []);
    // Each parameter is also a variable, which a shell expands.
    const takesVariable = dora.has("replacesParamVariables") || origin === "shell";
    const spellings = [
      ...given.map((each) => `\${_param.${each}}`),
      ...(given[0] && takesVariable ? [`$${name}`] : []),
    ];
    if (!spellings.includes(text)) left.set(text, key === undefined ? spellings.at(-1) : spellings[0]);
  }
  return left;
}

function* parameterFaults(program: Program, args: Scalar, dora: Dora): Iterable<FlowFault> {
  const left = unreplaced(program, args.text, dora);
  if (left.size === 0) return;
  const meant = [...left.values()].filter((each) => each !== undefined);
  const isGiven = meant.length === left.size;
  const respelt = args.text.replace(PARAMETER, (text) => left.get(text) ?? text);
  yield {
    ...inNode(program.node, args),
    detail: `no parameter replaces ${names(left.keys())}, so the node receives that text`,
    hint: isGiven
      ? `${dora.name} replaces only the exact spelling: write ${names(meant)}.`
      : "Give it under `params` on the node that uses the module, with its key in the same case.",
    remedies: () => (isGiven ? [certain(`write ${names(meant)}`, [rewrite(args, respelt)])] : []),
  };
}

export const commandSuspect: DataflowRule = {
  code: "COMMAND_SUSPECT",
  severity: "warning",
  summary: "`build` or `args` will not do what it seems to",
  why:
    "dora runs each line of `build` as one program, with no shell, so `&&`, `cd` and `$VAR` are plain words, and only " +
    "double quotes group words. It fails to start a node whose `args` has an open quote, and passes on a module parameter as text unless its key has exactly that spelling. " +
    "Older versions read less: no quotes in `args` up to 0.5.0, none in `build` up to 0.3.12, and one command in `build` up to 0.3.6. Before 1.0, a blank line fails the build.",
  remedy:
    'Put each build command on a line of its own, or in `sh -c "…"`. Close the quote. Give the parameter in `params`.',
  examples: examplesIn("plain", `${PLAIN}    build: make -C nodes\n`, "make -C nodes", "cd nodes && make"),
  *check(flow) {
    for (const program of flow.programs) {
      const { node, builds, args, origin } = program;
      yield* builds.flatMap((build) => buildFault(node, build, flow.dora) ?? []);
      if (!args) continue;
      const problem = origin === "shell" ? undefined : splittingProblem(args.text, flow.dora);
      if (problem) yield { ...inNode(node, args), detail: problem[0], hint: problem[1] };
      yield* parameterFaults(program, args, flow.dora);
    }
  },
};
