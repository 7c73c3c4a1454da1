// Builds dist/ from a bare checkout. npm runs it as `prepare`, also when it installs from a git URL.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join, relative, sep } from "node:path";
import { noticesFor } from "./notices.mjs";

const home = join(import.meta.dirname, "..");
process.chdir(home);
const require = createRequire(import.meta.url);
const { version, devDependencies } = require("../package.json");

function run(command) {
  // Under `npm install -g`, these would send the inner install to the global folder too.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_config_(global|prefix|location|omit|dry_run)$/i.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    PATH: join(home, "node_modules", ".bin") + delimiter + process.env.PATH,
  };
  // stdout belongs to the caller, as in `npm pack --json`.
  execSync(command, { env, stdio: ["ignore", 2, 2] });
}

const INSTALL = "npm ci --include=dev --ignore-scripts --no-audit --no-fund";
const PATCH = "patch-package --error-on-fail";
const APPLIED = "node_modules/.applied-patches";

if (!Object.keys(devDependencies).every((name) => existsSync(join("node_modules", name)))) run(INSTALL);
const patches = readdirSync("patches")
  .map((name) => readFileSync(join("patches", name), "utf8"))
  .join("");
if (!existsSync(APPLIED) || readFileSync(APPLIED, "utf8") !== patches) {
  try {
    run(PATCH);
  } catch {
    // A patch does not apply on top of an older version of itself.
    run(`${INSTALL} && ${PATCH}`);
  }
  writeFileSync(APPLIED, patches);
}
rmSync("dist", { recursive: true, force: true });

/**
 * Node parses all of a file before it runs any, at about 20 KB a millisecond. So each module that the source loads with
 * `import()` or `require()` starts a bundle of its own. Code that bundles share is in one file, and so exists once.
 */
const required = {
  name: "split-at-require",
  resolveId(path, importer, { kind }) {
    if (kind !== "require-call" || !path.startsWith(".") || !importer.startsWith(join(home, "src"))) return null;
    const module = relative(join(home, "src"), join(dirname(importer), path));
    const fileName = `${module.replaceAll(sep, "-")}.js`;
    const id = [`${module}.ts`, join(module, "index.ts")].map((each) => join(home, "src", each)).find(existsSync);
    this.emitFile({ type: "chunk", id, fileName });
    return { id: `./${fileName}`, external: true };
  },
};

/** Ruff's loader reads the WebAssembly file beside it, so both are copied as they are. */
const RUFF = "@astral-sh/ruff-wasm-nodejs";
const RUFF_FILES = ["ruff_wasm.js", "ruff_wasm_bg.wasm"];
const copied = {
  name: "copy-ruff",
  resolveId: (path) => (path === RUFF ? { id: `./${RUFF_FILES[0]}`, external: true } : null),
};

/** What nearly every run needs. Left alone, it would be a dozen small files, which cost a campaign 10%. */
const COMMON =
  /src[\\/](findings[\\/](?!english)|report[\\/]printable|host[\\/](?!memory|probes)|graph|campaign[\\/](policy|format)|dataflow[\\/](policy|dora[\\/](dora|differences|releases)\.ts)|source[\\/](?!yaml|json|toml|data|reindent|outline)|workspace[\\/](workspace|config)\.ts|api[\\/](inspection|reports|version))/;

/** With all that it imports. Left alone, it would be a dozen files too. */
const DATAFLOW = /src[\\/]api[\\/]inspect-dataflow/;

/** Other shared bundles export through getters, which slow each call into them. An entry exports plain values. */
const SHARED_ENTRIES = {
  common: "src/findings/finding.ts",
  dataflow: "src/api/inspect-dataflow.ts",
};

/** The cache on disk holds nothing for a build that was made from other sources or libraries. */
const buildHash = createHash("sha256");
const sources = readdirSync("src", { recursive: true }).filter((name) => name.endsWith(".ts"));
for (const name of sources.sort()) buildHash.update(readFileSync(join("src", name)));
buildHash.update(readFileSync("package-lock.json")).update(patches);

const define = {
  PACKAGE_VERSION: JSON.stringify(version),
  BUILD_HASH: JSON.stringify(buildHash.digest("hex")),
  // With `LOG=parse` in the environment, Lezer would print its steps into the report.
  "process.env.LOG": '""',
};

const { build } = await import("rolldown");
const { output } = await build({
  input: { index: "src/index.ts", "cli-main": "src/cli/main.ts", ...SHARED_ENTRIES },
  platform: "node",
  resolve: { mainFields: ["module", "main"] },
  external: ["elkjs", /^elkjs\//],
  preserveEntrySignatures: "allow-extension",
  transform: { target: "node20.19", define },
  plugins: [required, copied],
  output: {
    dir: "dist",
    format: "cjs",
    strict: true,
    // V8 checks each read of a `const` at the top of a file, and none of a `var`.
    topLevelVar: true,
    // One non-ASCII character would make V8 hold and scan the whole file as UTF-16.
    charset: "ascii",
    // Starting the ES module loader would cost more than the module that it loads.
    dynamicImportInCjs: false,
    // Compression would move a function into its only caller, which then makes a new closure in each call.
    minify: !process.argv.includes("--readable") && { compress: false },
    comments: false,
    codeSplitting: {
      groups: [
        { name: "common", test: COMMON, priority: 1 },
        { name: "dataflow", test: DATAFLOW },
      ],
    },
  },
});

// `graph --format html` puts these two into its file.
await build({
  input: "src/report/picture/page/standalone.ts",
  output: { file: "dist/page/page.js", format: "iife", minify: true },
});
cpSync("src/report/picture/page/page.css", "dist/page/page.css");

for (const name of RUFF_FILES) cpSync(join("node_modules", RUFF, name), join("dist", name));

// From Node 22, compiled code is kept between runs. The MCP server writes nothing, and `--no-cache` trusts nothing.
const binText = (name) => `#!/usr/bin/env node
if (process.argv[2] !== "mcp" && !process.argv.includes("--no-cache")) require("node:module").enableCompileCache?.();
require("./cli-main.js").main("${name}");
`;
for (const name of ["graphvet", "harness"]) writeFileSync(`dist/${name}.js`, binText(name), { mode: 0o755 });

// One copy of the library serves both module systems, so `instanceof` holds across them.
const exported = Object.keys(require("../dist/index.js")).join(", ");
writeFileSync("dist/index.mjs", `import library from "./index.js";\nexport const { ${exported} } = library;\n`);
writeFileSync("dist/index.d.mts", 'export * from "./types/index.js";\n');
run("tsc --noCheck");

const inputs = output.flatMap((chunk) => chunk.moduleIds ?? []);
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", noticesFor([...inputs, require.resolve(RUFF)]));
