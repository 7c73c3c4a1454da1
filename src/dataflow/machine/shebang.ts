// The interpreter that a script names for itself.
import { basename, dirname, isAbsolute, join } from "node:path";
import type { Files } from "../../source/files";

export const isPythonName = (path: string): boolean => /^(python|pypy)[\d.]*t?(\.exe)?$/.test(basename(path));

/** Installers write this where the path is too long for `#!` or has a space, and uv for a movable environment. */
const SHELL_TRAMPOLINE = /^#!\/bin\/sh\r?\n'''exec' (.+) "\$0" "\$@"/;

function fromTrampoline(word: string, script: string, files: Files): string {
  const sibling = /^"\$\(dirname .*\)"\/'(.+)'$/.exec(word)?.[1];
  return sibling ? join(dirname(files.realPath(script) ?? script), sibling) : word.replace(/^(["'])(.*)\1$/, "$2");
}

/**
 * A Python's absolute path, or its name where `env` looks for it on PATH. `other` for another interpreter, and nothing
 * for a file that is no script.
 */
export function interpreterOfScript(script: string, files: Files): { python: string } | "other" | undefined {
  const start = Buffer.from(files.readStart(script) ?? "", "latin1").toString();
  if (script.endsWith(".exe") && basename(dirname(script)) === "Scripts") {
    const pythons = [".", ".."].map((folder) => join(dirname(script), folder, "python.exe"));
    const python = pythons.find((path) => files.kind(path));
    return python ? { python } : undefined;
  }
  if (!start.startsWith("#!")) return undefined;
  const trampoline = SHELL_TRAMPOLINE.exec(start)?.[1];
  const [first = "", ...rest] = (/^#!(.*)/.exec(start)?.[1] ?? "").trim().split(/\s+/);
  const isEnv = basename(first) === "env";
  const named = (isEnv ? rest[rest[0] === "-S" ? 1 : 0] : first) ?? "";
  const python = trampoline ? fromTrampoline(trampoline, script, files) : named;
  return isPythonName(python) && (isAbsolute(python) || (isEnv && python === basename(python))) ? { python } : "other";
}
