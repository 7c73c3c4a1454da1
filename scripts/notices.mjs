import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licence of each package that one of these bundled files belongs to. */
export function noticesFor(paths) {
  const packages = new Set(
    paths.flatMap((path) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(path)?.[0] ?? []),
  );
  const notices = [...packages].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^(licen[cs]e|copyright)/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), "utf8") : ""}`;
  });
  return notices.join(`\n${"-".repeat(80)}\n`);
}
