import { split } from "shlex";
import { examplePair } from "../../../findings/rule";
import { names, quoted } from "../../../findings/wording";
import { scalarField } from "../../../source/tree";
import { type FlowNode, usesField } from "../../model";
import { buildsOf, programsOf } from "../../programs";
import { type DataflowRule, inNode } from "../../rule";
import { PLAIN } from "../../rule-examples";

const SHELL_WORD = /[|;`]|&&|^&$|^\d?>|^<|^\\$|\$[\w{(]|^~\//;
const SHELL_START = /^(cd|export|source|\.|set|if|for|\w+=.*)$/;
const PARAMETER = /\$\{_param\.(\w*)\}|\$PARAM_(\w+)/g;

/** The first word of a build that only a shell would understand. Quoted text may be meant for `sh -c`. */
function shellSyntaxIn(build: string): string | undefined {
  for (const line of build.split("\n")) {
    const isForShell = /^\s*\S*sh\s/.test(line);
    const words = line
      .replace(/'[^']*'|"[^"]*"/g, (quoted) => (isForShell ? "_" : (/^"[^$]*(\$\{?\w+)/.exec(quoted)?.[1] ?? "_")))
      .split(/\s+/)
      .filter(Boolean);
    const [first = "#"] = words;
    const found = SHELL_START.test(first) ? first : words.find((word) => SHELL_WORD.test(word));
    if (found && !first.startsWith("#")) return found;
  }
  return undefined;
}

function splits(args: string): boolean {
  try {
    split(args);
    return true;
  } catch {
    return false;
  }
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
    "dora runs each line of `build` as one program, with no shell, so `&&`, `cd` and `$VAR` are plain words. It " +
    "fails to start a node whose `args` has an open quote, and passes on an unknown module parameter as text.",
  remedy:
    "Put each build command on a line of its own, or in `sh -c '…'`. Close the quote. Give the parameter in `params`.",
  examples: {
    ...examplePair(`${PLAIN}    build: make -C nodes\n`, "make -C nodes", "cd nodes && make"),
    setup: { project: "plain" },
  },
  *check(flow) {
    if (!usesField(flow, "build", "args")) return;
    for (const program of programsOf(flow)) {
      const { node, part } = program;
      for (const build of buildsOf(program)) {
        const word = shellSyntaxIn(build.text);
        if (!word) continue;
        const detail = `dora runs \`build\` without a shell, so ${quoted(word)} is just a word there`;
        yield {
          ...inNode(node, build),
          detail,
          hint: "Put each command on a line of its own, or wrap the line in `sh -c '…'`.",
        };
      }
      const args = part.runs === "path" ? scalarField(part.tree, "args") : undefined;
      if (!args) continue;
      if (flow.setting.dora === 1 && program.origin !== "shell" && !splits(args.text)) {
        const detail = "`args` has an open quote or ends in a backslash, so dora cannot start the node";
        yield { ...inNode(node, args), detail, hint: "Close the quote, or escape it with a backslash." };
      }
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
