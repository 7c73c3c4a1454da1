import { join, parse, resolve, sep } from "node:path";
import type { Files } from "../source/files";

/** Whether a name fits a pattern with `*` and `?`, without the backtracking of a regular expression. */
function fitsPattern(name: string, pattern: string): boolean {
  let [inName, inPattern, star, resume] = [0, 0, -1, 0];
  while (inName < name.length) {
    if (pattern[inPattern] === "*") [star, resume] = [inPattern++, inName];
    else if (pattern[inPattern] === "?" || pattern[inPattern] === name[inName])
      [inName, inPattern] = [inName + 1, inPattern + 1];
    else if (star < 0) return false;
    else [inPattern, inName] = [star + 1, ++resume];
  }
  return /^\**$/.test(pattern.slice(inPattern));
}

function withAllBelow(tops: readonly string[], files: Files): string[] {
  const folders = new Set(tops);
  for (const folder of folders) {
    for (const { name, kind } of files.entries(folder) ?? []) if (kind === "folder") folders.add(join(folder, name));
  }
  return [...folders];
}

/** The paths that a pattern names. A step of `**` stands for any number of folders. */
export function expandGlob(folder: string, pattern: string, files: Files): string[] {
  const whole = resolve(folder, pattern);
  if (!/[*?]/.test(pattern)) return [whole];
  const { root } = parse(whole);
  let paths = [root];
  for (const step of whole.slice(root.length).split(sep)) {
    const matchesIn = (path: string) =>
      /[*?]/.test(step) ? files.list(path).filter((name) => fitsPattern(name, step)) : [step];
    paths =
      step === "**"
        ? withAllBelow(paths, files)
        : paths.flatMap((path) => matchesIn(path).map((name) => join(path, name)));
  }
  return paths.filter((path) => files.kind(path));
}
