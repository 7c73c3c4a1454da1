// Checks the types and builds graphvet.vsix, from a bare checkout. The server in it is the package's own build.
import { execFileSync, execSync } from "node:child_process";
import { cpSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { noticesFor } from "../../scripts/notices.mjs";

const HOME = join(import.meta.dirname, "..", "..");
const ELK = "node_modules/elkjs/lib/elk.bundled.js";

await import("../../scripts/build.mjs");
process.chdir(import.meta.dirname);
if (!existsSync("node_modules/@vscode/vsce")) {
  execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", { stdio: "inherit" });
}
const [{ build }, { createVSIX }] = [await import("esbuild"), await import("@vscode/vsce")];

for (const project of [".", "page"]) {
  execFileSync(process.execPath, [join(HOME, "node_modules/typescript/bin/tsc"), "-p", project], { stdio: "inherit" });
}
rmSync("dist", { recursive: true, force: true });
const common = { bundle: true, minify: true, logLevel: "warning" };
await build({ ...common, entryPoints: ["page/page.ts"], outdir: "dist/page" });
cpSync(join(HOME, "dist/page/page.css"), "dist/page/page.css");
const { metafile } = await build({
  ...common,
  entryPoints: ["src/extension.ts"],
  outdir: "dist",
  platform: "node",
  external: ["vscode"],
  metafile: true,
});

cpSync(join(HOME, "dist"), "dist/server", {
  recursive: true,
  filter: (path) => !/[\\/]dist[\\/]types$|\.m[jt]s$/.test(path),
});
cpSync(join(HOME, ELK), join("dist/server", ELK));
cpSync(join(HOME, "LICENSE"), "dist/LICENSE.txt");
const bundled = [...Object.keys(metafile.inputs).map((path) => resolve(path)), join(HOME, ELK)];
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", noticesFor(bundled));

await createVSIX({
  packagePath: "graphvet.vsix",
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
