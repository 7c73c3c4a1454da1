// Imports go one way: between the folders of src/, between the parts of each folder, and between files.
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import components from "strongly-connected-components";
import { expect, test } from "vitest";
import { HOME, textOf } from "./support/project.mjs";

const SRC = join(HOME, "src");
const sources = readdirSync(SRC, { recursive: true })
  .filter((name) => name.endsWith(".ts"))
  .map((name) => ({ name, text: textOf(SRC, name) }));

const imports = sources.flatMap(({ name, text }) =>
  Array.from(text.matchAll(/(?:from |import\(|require\()"(\.[^"]*)"/g), ([, path]) => {
    const module = join(dirname(name), path);
    return [name, existsSync(join(SRC, `${module}.ts`)) ? `${module}.ts` : join(module, "index.ts")];
  }),
);

const topFolderOf = (name) => dirname(name).split("/")[0];

/** A folder imports only from lower stages. Folders of one stage never import each other. */
const STAGES = {
  source: 0,
  graph: 1,
  host: 1,
  findings: 2,
  code: 3,
  project: 4,
  dataflow: 5,
  campaign: 5,
  workspace: 6,
  api: 7,
  report: 8,
  lsp: 9,
  mcp: 9,
  cli: 10,
  ".": 10,
};

test("a top folder imports only from lower stages", () => {
  const wrong = imports.filter((names) => {
    const [from, to] = names.map(topFolderOf);
    return from !== to && !(STAGES[to] < STAGES[from]);
  });
  expect(wrong).toEqual([]);
});

function cyclesIn(edges) {
  const names = [...new Set(edges.flat())];
  const targets = names.map(() => []);
  for (const [from, to] of edges) targets[names.indexOf(from)].push(names.indexOf(to));
  return components(targets)
    .components.filter((members) => members.length > 1)
    .map((members) => members.map((index) => names[index]).sort());
}

test("cycles are found", () => {
  expect(cyclesIn(["ab", "bc", "ca", "cd"].map((pair) => [...pair]))).toEqual([["a", "b", "c"]]);
});

/** A cycle of files is also a cycle among the parts of the deepest folder that holds them all. */
test("the files and subfolders of a folder import each other in no cycle", () => {
  const betweenParts = imports.map((names) => {
    const [from, to] = names.map((name) => name.split("/"));
    const depth = from.findIndex((step, index) => step !== to[index]) + 1;
    return [from, to].map((steps) => steps.slice(0, depth).join("/"));
  });
  expect(cyclesIn(betweenParts)).toEqual([]);
});

test("only the host and the adapters reach the machine, and only adapters make a host", () => {
  const foldersWith = (pattern) => [
    ...new Set(sources.filter(({ text }) => pattern.test(text)).map(({ name }) => topFolderOf(name))),
  ];
  const outside = (pattern) => foldersWith(pattern).filter((folder) => !["host", "cli", "lsp", "mcp"].includes(folder));
  const reaches = /(from |\()"(node:)?(fs|child_process|os|net|https?|process)[/"]|\bprocess(\.[a-z]|\[)/;
  expect(foldersWith(reaches)).toContain("host");
  expect(outside(reaches)).toEqual([]);
  expect(outside(/host\/(node-host|disk|child-process|search-path)"/)).toEqual(["."]);
});
