// Writes the files that are derived from the source. With --check it only names those that are stale.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { diffLines } from "diff";
import { buildSync } from "esbuild";
import { listRules } from "../dist/index.mjs";

const home = join(import.meta.dirname, "..");

/** The schemas are no part of the public API, so they are read from the source. */
async function schemas() {
  const contents = `
    import { toJsonSchema } from "@valibot/to-json-schema";
    import { configSchema } from "./src/workspace/config-schema";
    import { WARNINGS } from "./src/workspace/warnings";
    export { DEFAULT_MANIFEST_SCHEMA as manifest } from "./src/dataflow/registry/default-schema";
    export const config = { title: "graphvet.toml", ...toJsonSchema(configSchema(WARNINGS), { target: "draft-2020-12" }) };`;
  const [bundle] = buildSync({
    stdin: { contents, resolveDir: home },
    bundle: true,
    format: "esm",
    platform: "node",
    mainFields: ["module", "main"],
    write: false,
  }).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(bundle.text)}`);
}

function section({ code, severity, applies, summary, why, remedy, bad, good, examples_need }) {
  const diff = diffLines(bad, good).flatMap(({ added, removed, value }) =>
    value
      .trimEnd()
      .split("\n")
      .map((line) => (added ? "+" : removed ? "-" : " ") + line.replace("\uFEFF", "<U+FEFF>")),
  );
  return `### ${code}

${summary}. ${severity === "error" ? "An error" : "A warning"}; it applies ${applies}.

${why}

**Remedy.** ${remedy}

<details><summary>Example${examples_need && `, for ${examples_need}`}</summary>

\`\`\`diff
${diff.join("\n")}
\`\`\`

</details>
`;
}

function reference() {
  const part = (title, dialect) => {
    const rules = listRules().filter((rule) => rule.dialect === dialect);
    const rows = rules.map(
      ({ code, severity, summary }) => `| [${code}](#${code.toLowerCase()}) | ${severity} | ${summary} |`,
    );
    return `## ${title}\n\n| Code | Severity | Fires when |\n| --- | --- | --- |\n${rows.join("\n")}\n\n${rules.map(section).join("\n")}`;
  };
  return `# Rules

<!-- \`npm run generate\` writes this page from the rule files. -->

\`graphvet explain CODE\` prints the same text. In each example, the bad graph has the \`-\` lines and the good one has the \`+\` lines.

${part("Dataflows", "dataflow")}
${part("Campaigns", "campaign")}`;
}

const draft = (...args) =>
  execFileSync(process.execPath, [join(home, "dist", "graphvet.js"), ...args], {
    cwd: join(home, "examples", "tabletop"),
    encoding: "utf8",
  });

const { config, manifest } = await schemas();
const derived = {
  "docs/rules.md": reference(),
  "docs/three_slips.svg": draft("graph", "drafts/three_slips.yaml"),
  "schemas/config.schema.json": `${JSON.stringify(config, null, 2)}\n`,
  "schemas/manifest.schema.json": `${JSON.stringify(manifest, null, 2)}\n`,
};

for (const [name, content] of Object.entries(derived)) {
  const path = join(home, name);
  if (existsSync(path) && readFileSync(path, "utf8") === content) continue;
  if (process.argv.includes("--check")) {
    console.error(`${name} is stale: run \`npm run generate\``);
    process.exitCode = 1;
  } else writeFileSync(path, content);
}
