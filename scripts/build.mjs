// Builds dist/ from a bare checkout. npm runs it as `prepare`, also when it installs from a git URL.
import { execSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";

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

const serversApart = {
  name: "servers-apart",
  setup(build) {
    build.onResolve({ filter: /^\.\.\/(lsp|mcp)\/server$/ }, ({ path }) => ({
      path: `./${path.split("/")[1]}.js`,
      external: true,
    }));
  },
};

const { metafile } = await require("esbuild").build({
  entryPoints: { index: "src/index.ts", cli: "src/cli/main.ts", lsp: "src/lsp/server.ts", mcp: "src/mcp/server.ts" },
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
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 400,
  legalComments: "none",
  metafile: true,
  plugins: [serversApart],
});

for (const bin of ["graphvet", "harness"]) {
  writeFileSync(`dist/${bin}.js`, `#!/usr/bin/env node\nrequire("./cli.js").main("${bin}");\n`, { mode: 0o755 });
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
