// What holds for the source and the docs themselves.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "./support/cli.mjs";
import { HOME, textOf } from "./support/project.mjs";

const SRC = join(HOME, "src");
const sources = readdirSync(SRC, { recursive: true })
  .filter((name) => name.endsWith(".ts"))
  .map((name) => ({ name, text: textOf(SRC, name) }));

test("each exported value is used elsewhere", () => {
  const others = [
    ...sources,
    ...["scripts/generate.mjs", "tests/support/internals.mjs"].map((name) => ({ name, text: textOf(HOME, name) })),
  ];
  const filesWithWord = new Map();
  for (const { text } of others) {
    for (const word of new Set(text.match(/\w+/g))) filesWithWord.set(word, (filesWithWord.get(word) ?? 0) + 1);
  }
  const dead = sources
    .filter(({ name }) => name !== "index.ts" && name !== "cli/main.ts")
    .flatMap(({ name, text }) =>
      Array.from(text.matchAll(/^export (?:async )?(?:const|class|function\*?) (\w+)/gm), ([, value]) => value)
        .filter((value) => filesWithWord.get(value) === 1)
        .map((value) => `${name}: ${value}`),
    );
  expect(dead).toEqual([]);
});

test("the rule reference, the picture and the generated schemas are up to date", () => {
  expect(
    spawnSync(process.execPath, [join(HOME, "scripts/generate.mjs"), "--check"], { encoding: "utf8" }),
  ).toMatchObject({ stderr: "", status: 0 });
});

test("the README's sample is real output", async () => {
  const sample = /```text\n(.*?)```/s.exec(textOf(HOME, "README.md"))[1];
  const command = /^npm start -- (.*?) +#/m.exec(textOf(HOME, "README.md"))[1];
  expect((await runCli(command.split(" "), { cwd: HOME })).stdout).toContain(sample);
});

test("each link in the docs leads to a file, and to a heading of it", () => {
  const pages = ["README.md", "CONTRIBUTING.md", ...readdirSync(join(HOME, "docs")).map((name) => `docs/${name}`)];
  const anchorsIn = (path) =>
    Array.from(textOf(path).matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages
    .filter((page) => page.endsWith(".md"))
    .flatMap((page) =>
      Array.from(textOf(HOME, page).matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)/g))
        .filter(([, file, anchor]) => {
          const path = file ? join(HOME, dirname(page), file) : join(HOME, page);
          return !existsSync(path) || (anchor && !anchorsIn(path).includes(anchor));
        })
        .map(([link]) => `${page}: ${link}`),
    );
  expect(broken).toEqual([]);
});
