// The code behind a manifest, with no graph around it.
import { dirname, join } from "node:path";
import { quoted } from "../../findings/wording";
import { type CodeStart, startOfScript } from "../../project/code-start";
import { cached, type Files } from "../../source/files";
import { requiredEnvOf, sourceFilesOf } from "../code";
import { distributionOf, type Manifest } from "../registry/manifest";
import { vettedFile } from "../registry/registry";

export interface NodeFiles {
  /** The manifest, its source, and the project's modules that the source imports. */
  readonly paths: readonly string[];
  /** Why code that the node runs may be missing from them. */
  readonly gaps: readonly string[];
}

function startOf(source: string, files: Files): CodeStart | undefined {
  const isPython = source.endsWith(".py") || /^#!.*\b(python|uv run)/.test(files.readStart(source) ?? "");
  return isPython ? startOfScript(source, files) : undefined;
}

function codeFiles(source: string, files: Files): NodeFiles {
  const start = startOf(source, files);
  if (!start) return { paths: [source], gaps: ["its source is not Python, so what that file loads is not recorded"] };
  const { paths, incomplete } = sourceFilesOf(start, files);
  // The reading of imports leaves `dora` out, but Python would take these in place of the real package.
  const standIns = ["dora.py", "dora/__init__.py"].map((name) => join(dirname(source), name));
  return { paths: [...paths, ...standIns.filter((path) => files.kind(path) === "file")], gaps: incomplete };
}

export function nodeFilesOf(manifest: Manifest, root: string, files: Files): NodeFiles {
  const own = manifest.tree.file.path;
  const source = vettedFile(manifest, root, files);
  if (!source) {
    const why = distributionOf(manifest.source) ? "is installed outside the project" : "is no file inside the root";
    return { paths: [own], gaps: [`its source, ${quoted(manifest.source)}, ${why}`] };
  }
  const { paths, gaps } = cached(files, `code files ${source}`, (disk) => codeFiles(source, disk));
  return { paths: [own, ...paths], gaps };
}

/** The variables without which the source fails at start, as far as its code shows. */
export function envRequiredBy(manifest: Manifest, root: string, files: Files): string[] {
  const source = vettedFile(manifest, root, files);
  const start = source && startOf(source, files);
  return start ? [...new Set(requiredEnvOf(start, files))].sort() : [];
}
