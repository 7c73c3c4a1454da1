import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export function findProgram(variable, ...names) {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env[variable] ?? onPath.find(existsSync);
  if (!path) throw new Error(`${names[0]} is not on PATH. Install it, or set ${variable} to its path.`);
  return path;
}

/** It can reach no host but this one. */
export function launchChromium() {
  const executablePath = findProgram("CHROMIUM", "chromium", "chromium-browser", "google-chrome");
  const args = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  return chromium.launch({ executablePath, args });
}

export async function screenshot(page, name) {
  const folder = process.env.SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name.replaceAll(/\W+/g, "-")}.png`) });
}
