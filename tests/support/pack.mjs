import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Installs the packed package outside the checkout, as a user would, for the tests that need that. */
export default function setup({ provide }) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "graphvet-packed-")));
  const npm = (cwd, ...args) => execFileSync("npm", args, { cwd, stdio: "pipe" });
  npm(join(import.meta.dirname, "..", ".."), "pack", "--pack-destination", folder);
  const [tarball] = readdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  npm(folder, "install", "--prefer-offline", "--no-audit", "--no-fund", `./${tarball}`);
  provide("installed", folder);
  return () => rmSync(folder, { recursive: true });
}
