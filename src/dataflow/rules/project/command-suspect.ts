import { examplePair, type Remedy } from "../../../findings/rule";
import { names, quoted } from "../../../findings/wording";
import { linesOf, type ShellHabit, shellHabitIn } from "../../../project/build/lines";
import { replace } from "../../../source/edits";
import type { Scalar } from "../../../source/tree";
import type { FlowFault } from "../../dora/notes";
import { type FlowNode, usesField } from "../../model";
import { buildsOf, programsOf } from "../../programs";
import { argsOf, withoutComments, wordsOfArgs } from "../../project/arguments";
import { placeOf, wordIn } from "../../remedies/words";
import { type DataflowRule, inNode } from "../../rule";
import { PLAIN } from "../../rule-examples";

const PARAMETER = /\$\{_param\.(\w*)\}|\$PARAM_(\w+)/g;
const SINGLE_QUOTED = /(?<= )'([^'"$`\\]*)'(?= |$)/g;

function wordingOf({ kind, word }: ShellHabit): [detail: string, hint: string] {
  switch (kind) {
    case "syntax":
      return [
        `dora runs \`build\` without a shell, so ${quoted(word)} is just a word there`,
        'Put each command on a line of its own, or wrap the line in `sh -c "…"`, with double quotes.',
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
function doubleQuoting(build: Scalar, line: string): Remedy[] {
  const { span } = wordIn(build, line.trim());
  const changed = line.trim().replace(SINGLE_QUOTED, '"$1"');
  if (!span || build.style === "double" || shellHabitIn(changed)) return [];
  return [{ title: "use double quotes", edits: [replace(span, changed)], evidence: "certain" }];
}

function buildFault(node: FlowNode, build: Scalar): FlowFault | undefined {
  for (const line of linesOf(build.text)) {
    const habit = shellHabitIn(line);
    if (!habit) continue;
    const [detail, hint] = wordingOf(habit);
    const at = placeOf(wordIn(build, line.trim()));
    return { ...inNode(node, at), detail, hint, remedies: () => doubleQuoting(build, line) };
  }
  return undefined;
}

function splittingFault(node: FlowNode, args: Scalar): FlowFault | undefined {
  if (!wordsOfArgs(args.text)) {
    const detail = "`args` has an open quote or ends in a backslash, so dora cannot start the node";
    return { ...inNode(node, args), detail, hint: "Close the quote, or escape it with a backslash." };
  }
  const [dropped] = withoutComments(args.text).dropped;
  if (dropped === undefined) return undefined;
  const detail = `dora takes ${quoted(dropped)} in \`args\` for a comment, so the node does not receive it`;
  return {
    ...inNode(node, args),
    detail,
    hint: "Put quotes around the word that starts with `#`, or move the comment out of `args`.",
  };
}

function unreplaced(args: string, { scope }: FlowNode): string[] {
  const isGiven = (key: string): boolean => scope.params.some((layer) => layer.has(`PARAM_${key.toUpperCase()}`));
  const left = [...args.matchAll(PARAMETER)].filter(
    ([, key, variable]) => (key !== undefined || scope.use) && !isGiven(key ?? variable ?? ""),
  );
  return left.map(([text]) => text);
}

export const commandSuspect: DataflowRule = {
  code: "COMMAND_SUSPECT",
  severity: "warning",
  needs: "nothing",
  summary: "`build` or `args` will not do what it seems to",
  why:
    "dora runs each line of `build` as one program, with no shell, so `&&`, `cd` and `$VAR` are plain words, and only " +
    "double quotes group words. It fails to start a node whose `args` has an open quote, and passes on an unknown module parameter as text.",
  remedy:
    'Put each build command on a line of its own, or in `sh -c "…"`. Close the quote. Give the parameter in `params`.',
  examples: {
    ...examplePair(`${PLAIN}    build: make -C nodes\n`, "make -C nodes", "cd nodes && make"),
    setup: { project: "plain" },
  },
  *check(flow) {
    if (!usesField(flow, "build", "args")) return;
    for (const program of programsOf(flow)) {
      const { node } = program;
      const args = argsOf(program);
      const isSplit = args && flow.dora.has("splitsArgsLikeShell") && program.origin !== "shell";
      const faults = [
        ...buildsOf(program).map((build) => buildFault(node, build)),
        isSplit ? splittingFault(node, args) : undefined,
      ];
      yield* faults.filter((fault) => fault !== undefined);
      if (!args) continue;
      const left = unreplaced(args.text, node);
      if (left.length === 0) continue;
      const hint = "Give it under `params` on the node that uses the module.";
      yield {
        ...inNode(node, args),
        detail: `no parameter replaces ${names(left)}, so the node receives that text`,
        hint,
      };
    }
  },
};
