// Each mistake takes a valid graph's text and makes one error of its kind, or gives nothing where it cannot.
// They work on lines and share no code with graphvet, so that they are a fair test of it.
import { misspell } from "./random.mjs";

/** Changes one match of `pattern`, chosen at random. Comments are left alone. */
function change(text, pattern, random, replace) {
  const inComment = ({ index }) => text.slice(text.lastIndexOf("\n", index) + 1, index).includes("#");
  const match = random.pick([...text.matchAll(pattern)].filter((each) => !inComment(each)));
  const replacement = match && replace(...match);
  return replacement === undefined
    ? undefined
    : text.slice(0, match.index) + replacement + text.slice(match.index + match[0].length);
}

const slip = (pattern) => (text, random) => change(text, pattern, random, (word) => misspell(word, random));
const removal = (pattern) => (text, random) => change(text, pattern, random, () => "");
/** An input or an env key, with the lines that are indented under it. */
const entry = (key) => new RegExp(`^ {6}(?:${key}):.*\\n(?: {7,}.*\\n)*`, "gm");
const NODE = /^ {2}- id: (\S+).*\n(?:(?: {3,}.*|\s*#.*|)\n)*/gm;
const SOURCE = /[\w-]+\/\w+/;
const sourcesIn = (text) => text.match(/(?<=^ {6,}\w+: (?:\{source: )?)[\w-]+\/\w+(?=[,\s])/gm);

function wrongSource(key) {
  return (text, random) =>
    change(text, entry(key), random, (input) => input.replace(SOURCE, random.pick(sourcesIn(text))));
}

function unlistOutput(text, random) {
  return change(text, /^ {6}- \w+.*\n|(?<=outputs: \[(?:\w+, )*)\w+, /gm, random, () => "");
}

function weakenQueue(text, random) {
  return change(text, entry("turn|turn_commit|sim_turn|done_\\d+"), random, (input) =>
    random.pick([
      input.replace(/, queue_policy: \w+| +queue_policy: .*\n/, ""),
      input.replace(/, queue_size: \d+| +queue_size: .*\n/, ""),
      input.replace("backpressure", "drop_oldest"),
      input.replace(/queue_size: \d+/, "queue_size: 0"),
      `${input.split(":")[0]}: ${SOURCE.exec(input)[0]}\n`,
    ]),
  );
}

function leaveTurn(text, random) {
  let id;
  const left = change(text, NODE, random, (node, name) => {
    id = name;
    if (!node.includes("AISLE_TURN_NODE")) return undefined;
    const bare = node.replace(entry("turn|AISLE_LOCKSTEP|AISLE_TURN_NODE|AISLE_TURN_OUTPUTS"), "");
    return bare.replace(/ {6}- turn_done.*\n|, turn_done/, "").replace(/ {4}(env|inputs):\n(?= {4}\w)/g, "");
  });
  return left?.replace(entry("done_\\d+"), (input) => (input.includes(` ${id}/`) ? "" : input));
}

function bypassGuard(text, random) {
  const guard = [...text.matchAll(NODE)].find(([, id]) => id === "budget-guard")?.[0] ?? "";
  return change(
    text,
    /budget-guard\/(\w+)_safe/g,
    random,
    (_, port) => SOURCE.exec(guard.match(entry(port))?.[0] ?? "")?.[0],
  );
}

function wrapInCustom(text, random) {
  return change(text, NODE, random, (node) => {
    const [head, ...rest] = node.split("\n");
    const body = rest.map((line) => (line.startsWith("    ") ? `  ${line}` : line)).join("\n");
    return `${head}\n    custom:\n${body.replace(/^( {6})path:/m, "$1source:").replace(/^( {6})env:/m, "$1envs:")}`;
  });
}

function uninstall(text, random, { uninstalled }) {
  const swap = random.pick(uninstalled.filter(({ instead }) => text.includes(`id: ${instead}\n`)));
  const paths = swap && text.replace(new RegExp(`(?<=id: ${swap.instead}\\n {4}path: ).*`), swap.path);
  return paths?.replaceAll(swap.instead, swap.id);
}

export const DATAFLOW_MISTAKES = {
  "misspelt node id": slip(/(?<=- id: )[\w-]+/g),
  "misspelt producer": slip(/(?<=^ {6,}\w+: (?:\{source: )?)[\w-]+(?=\/\w+[,\s])/gm),
  "misspelt output in a source": slip(/(?<=^ {6,}\w+: (?:\{source: )?[\w-]+\/)\w+(?=[,\s])/gm),
  "misspelt output in a list": slip(/(?<=^ {6}- |outputs: \[(?:\w+, )*)\w+/gm),
  "misspelt port": slip(/(?<=^ {6})[a-z]\w+(?=:)/gm),
  "misspelt field": slip(/(?<=[ {])(id|path|env|inputs|outputs|source|queue_size|queue_policy)(?=:)/g),
  "output not listed": unlistOutput,
  "wrong path": (text, random) =>
    change(text, /(?<=path: )\S+/g, random, (path) =>
      random.pick([misspell(path, random), path.slice(3), random.pick(text.match(/(?<=path: )\S+/g))]),
    ),
  "clock queue": weakenQueue,
  "missing clock edge": removal(entry("turn|sim_turn")),
  "missing done edge": removal(entry("done_\\d+")),
  "missing commit edge": removal(entry("turn_commit")),
  "wrong clock edge": wrongSource("turn|sim_turn"),
  "wrong done edge": wrongSource("done_\\d+"),
  "wrong commit edge": wrongSource("turn_commit"),
  "lockstep env key": (text, random) =>
    change(text, entry("AISLE_LOCKSTEP|AISLE_TURN_NODE|AISLE_TURN_OUTPUTS"), random, (line) =>
      random.pick(["", line.replace(/AISLE_\w+/, (key) => misspell(key, random)), line.replace(/(?<=: '?)\w+/, "0")]),
    ),
  "node outside the turn": leaveTurn,
  "guard bypassed": bypassGuard,
  "timer rate": (text, random) =>
    change(text, /(?<=dora\/timer\/millis\/)\d+/g, random, (period) => String(period * random.pick([2, 10, 0.5]))),
  "uninstalled node": uninstall,
  "dora 0.x spelling": wrapInCustom,
};

export const CAMPAIGN_MISTAKES = {
  "misspelt label": slip(/(?<="(?:group_)?label": ")\w+/g),
  "misspelt dependency": slip(/(?<="depends_on": \[[^\]]*")\w+/g),
  "misspelt role": slip(/(?<="role": ")\w+/g),
  "misspelt provider": slip(/(?<="provider": ")\w+/g),
  "misspelt key": slip(/(?<=")\w+(?=":)/g),
};
