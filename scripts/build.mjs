// Builds dist/ from a bare checkout. npm runs it as `prepare`, also when it installs from a git URL.
import { execSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join, relative, sep } from "node:path";

const home = join(import.meta.dirname, "..");
process.chdir(home);
const require = createRequire(import.meta.url);
const { version } = require("../package.json");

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

if (!existsSync("node_modules/esbuild")) run("npm ci --include=dev --ignore-scripts --no-audit --no-fund");
if (!readFileSync("node_modules/js-yaml/dist/js-yaml.mjs", "utf8").includes("maxEvents"))
  run("patch-package --error-on-fail");
rmSync("dist", { recursive: true, force: true });

/**
 * Node parses all of a bundle before it runs any, at about 20 KB a millisecond. So each module that the CLI imports on
 * demand is a bundle of its own. They share the modules whose classes pass between them.
 */
const ON_DEMAND = [
  "library/inspect-campaign",
  "library/inspect-dataflow",
  "report/text",
  "report/patch",
  "report/sarif",
  "workspace/discovery",
  "cli/actions",
  "cli/draw",
  "lsp/server",
  "mcp/server",
];
/** Functions that many runs never call. They are loaded at their first call, which need not be asynchronous. */
const ON_FIRST_CALL = { "workspace/config-file": "loadConfig", "source/json": "parseJson" };
const SHARED = ["source/file", "workspace/usage-error"];
const bundleFor = (module) => module.replace("/", "-");

const startFast = {
  name: "start-fast",
  setup(build) {
    build.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir, namespace }) => {
      if (namespace === "on-first-call") return { path, external: true };
      const module = relative("src", join(resolveDir, path)).replaceAll(sep, "/");
      if (kind === "import-statement" && Object.hasOwn(ON_FIRST_CALL, module))
        return { path: module, namespace: "on-first-call" };
      const isApart =
        kind === "dynamic-import" ? ON_DEMAND.includes(module) : kind === "import-statement" && SHARED.includes(module);
      return isApart ? { path: `./${bundleFor(module)}.js`, external: true } : undefined;
    });
    build.onLoad({ filter: /./, namespace: "on-first-call" }, ({ path }) => ({
      contents: `export const ${ON_FIRST_CALL[path]} = (...given) => require("./${bundleFor(path)}.js").${ON_FIRST_CALL[path]}(...given);`,
    }));
    // commander loads this at once, but needs it only for subcommands that are programs, and we have none.
    build.onResolve({ filter: /^node:child_process$/ }, ({ importer }) =>
      importer.includes("commander") ? { path: "unused", namespace: "empty" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "" }));
    // We use only js-yaml's parser. Marking its top-level tables as free of effects lets the rest be dropped.
    build.onLoad({ filter: /js-yaml\.mjs$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(
        /^var (\w+) = (\S.*[^{,(\n];|.*\n(?:[\t}].*\n)+?[}\]].*;)$/gm,
        (_, name, value) => `var ${name} = /* @__PURE__ */ (() => (${value.slice(0, -1)}))();`,
      ),
    }));
  },
};

const { metafile } = await require("esbuild").build({
  entryPoints: ["index", "cli/main", ...SHARED, ...ON_DEMAND, ...Object.keys(ON_FIRST_CALL)].map((module) => ({
    in: `src/${module}.ts`,
    out: bundleFor(module),
  })),
  outdir: "dist",
  bundle: true,
  platform: "node",
  format: "cjs",
  target: "node20.19",
  mainFields: ["module", "main"],
  // Starting the ES module loader would cost more than the module that it loads.
  supported: { "dynamic-import": false },
  external: ["elkjs"],
  define: { PACKAGE_VERSION: JSON.stringify(version) },
  minify: !process.argv.includes("--readable"),
  lineLimit: 400,
  legalComments: "none",
  metafile: true,
  plugins: [startFast],
});

for (const bin of ["graphvet", "harness"]) {
  writeFileSync(`dist/${bin}.js`, `#!/usr/bin/env node\nrequire("./cli-main.js").main("${bin}");\n`, { mode: 0o755 });
}

// One copy of the library serves both module systems, so `instanceof` holds across them.
const exported = Object.keys(require("../dist/index.js")).join(", ");
writeFileSync("dist/index.mjs", `import library from "./index.js";\nexport const { ${exported} } = library;\n`);
writeFileSync("dist/index.d.mts", 'export * from "./types/index.js";\n');
run("tsc --noCheck");

const inputs = Object.keys(metafile.inputs);
const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
const notices = [...packages].sort().map((folder) => {
  const { name, version, license } = require(join(home, folder, "package.json"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), "utf8") : ""}`;
});
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", notices.join(`\n${"-".repeat(80)}\n`));
