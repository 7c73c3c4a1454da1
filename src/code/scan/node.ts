import { plainProblem } from "../lexical/tokens";
import { perContent } from "../per-content";
import { perSource } from "../source";
import { codeOf } from "./strings";

const NODE = /\bNode\(|\bclass Operator\b|Dora(?:Node|Operator)\b|init_dora_|dora_on_event|\bon_input\(/;

export const showsNode = perSource(
  ({ files, language }) =>
    files.some(({ text }) => /dora|class Operator|on_input/i.test(text)) &&
    files.some((file) => NODE.test(file.text) && NODE.test(codeOf(file, language))),
);

export const mentionsDora = perSource(({ files }) => files.some(({ text }) => /dora|Operator/i.test(text)));

const TAKES_EVENTS =
  /["'](?:type|id|value)["']|\bfor \w+ in \S*[Nn]ode|next\(|recv|next_event|on_(?:event|input)|Event::/;
const ACTS_ALONE = /Thread\(|thread::|spawn\(|try_recv|recv_timeout|next\((?:timeout|\d)/;

/** Code that takes no events, starts a thread, or waits only for a time can act with no input. */
export const showsOwnActivity = perSource(
  ({ files, starts, language }) =>
    !files.some(({ text }) => TAKES_EVENTS.test(text)) ||
    (language === "rust" ? files : starts).some((file) => ACTS_ALONE.test(codeOf(file, language))),
);

const problemOf = perContent(plainProblem);

/** What is plainly wrong with a file that runs first. */
export const problemAtStart = perSource(({ starts, language }) => {
  for (const file of starts) {
    const problem = problemOf(file, language);
    // Both sides of an `#if` may open a bracket that only one line closes.
    if (problem && (language !== "c" || problem !== "does not parse")) return `\`${file.name}\` ${problem}`;
  }
  return undefined;
});
