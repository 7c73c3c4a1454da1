// Small random changes to a file's text, or to the data in it.
import { dump, load } from "js-yaml";
import { misspell } from "../random.mjs";

const TOKENS = [
  ..."\t\n\r #:-[]{}()=.;@,\"'|>&*!%$/\\\0é😀\uFEFF",
  "&a ",
  "*a",
  "<<: ",
  "---\n",
  '"""',
  "/*",
  "::",
  ": ",
  "null",
  "- ",
  "\r\n",
  "\uD800",
];
const VALUES = [
  ...[
    null,
    true,
    0,
    -1,
    1.5,
    1e30,
    "",
    " ",
    "007",
    "$X",
    "${X",
    "a/b/c",
    "/",
    "../..",
    "__proto__",
    "constructor",
    "\u001b[31m",
    "a\nb",
  ],
  ...[
    "dora/logs",
    "dora/timer/hz/0",
    "_mod/image",
    "part.yml",
    "shell",
    "L2",
    "T4",
    "x.json",
    [],
    {},
    [[]],
    [null],
    { source: null },
    { id: {} },
  ],
];
const KEYS =
  "id path operator operators custom envs ros2 topics module params hub git deploy env inputs outputs source input_types __proto__ << label depends_on dependencies goal provider workers queue_size build startup_timeout".split(
    " ",
  );

function shift(lines, random) {
  const step = " ".repeat(random.pick([1, 2, 2, 4]));
  return random.below(2) ? lines.map((line) => step + line) : lines.map((line) => line.replace(step, ""));
}

function mutateText(text, random) {
  const lines = text.split("\n");
  const [at, line] = [random.below(text.length), random.below(lines.length)];
  const words = text.match(/[\w-]{3,}/g) ?? ["word"];
  return random.pick([
    () => text.slice(0, at) + random.pick(TOKENS) + text.slice(at + random.below(3)),
    () => text.slice(0, at) + text.slice(at).replace(/[\w-]{3,}/, (word) => misspell(word, random)),
    () => text.slice(0, at) + text.slice(at).replace(/[\w-]{3,}/, random.pick(words)),
    () => lines.toSpliced(line, 0, ...shift(lines.splice(line, 1 + random.below(4)), random)).join("\n"),
    () => lines.toSpliced(line, 1).join("\n"),
    () => lines.toSpliced(line, 0, random.pick(lines)).join("\n"),
    () => (random.below(4) ? text.replaceAll("\n", "\r\n") : text.slice(0, at)),
  ])();
}

function mutateStructure(text, isJson, random) {
  let data;
  try {
    data = load(text);
  } catch {
    return text;
  }
  const collections = new Set([data].filter((value) => value && typeof value === "object"));
  for (const each of collections)
    for (const value of Object.values(each)) if (value && typeof value === "object") collections.add(value);
  const owner = random.pick([...collections]);
  if (!owner) return text;
  const key = Array.isArray(owner) || random.below(3) ? (random.pick(Object.keys(owner)) ?? 0) : random.pick(KEYS);
  const value = structuredClone(random.below(3) ? random.pick(VALUES) : random.pick([...collections]));
  Object.defineProperty(owner, key, { value, enumerable: true, writable: true, configurable: true });
  return isJson || !random.below(8)
    ? JSON.stringify(data, null, random.below(3))
    : dump(data, { flowLevel: random.below(6) - 1 });
}

/** One to three changes. */
export function mutate(name, clean, random) {
  const isData = /\.(ya?ml|json|lock)$/.test(name);
  let text = clean;
  for (let steps = 1 + random.below(3); steps > 0; steps--) {
    text = isData && random.below(2) ? mutateStructure(text, name.endsWith(".json"), random) : mutateText(text, random);
  }
  return text;
}
