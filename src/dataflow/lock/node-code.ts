// The code behind a manifest, with no graph around it.
import { factsOf } from "../../code/stored-facts";
import { quoted } from "../../findings/wording";
import { type CodeStart, startOfScript } from "../../project/code-start";
import { markedProjectOf } from "../../project/folders";
import { readSource } from "../../project/imports";
import { caching, type Files } from "../../source/files";
import { hasPythonShebang } from "../programs";
import { distributionOf, type Manifest } from "../registry/manifest";
import { vettedFile } from "../registry/registry";
import { type NodeFiles, pythonFilesOf } from "./python-files";

function startOf(source: string, files: Files): CodeStart | undefined {
  return source.endsWith(".py") || hasPythonShebang(source, files) ? startOfScript(source, files) : undefined;
}

const codeFiles = caching((source: string, root: string, files: Files): NodeFiles => {
  const start = startOf(source, files);
  if (!start)
    return { paths: [source], gaps: () => ["its source is not Python, so what that file loads is not recorded"] };
  return pythonFilesOf(start, { folder: markedProjectOf(root, files) ?? root, files });
});

/** The manifest, its source, and the project's code that the source imports. */
export function nodeFilesOf(manifest: Manifest, root: string, files: Files): NodeFiles {
  const own = manifest.tree.file.path;
  const source = vettedFile(manifest, root, files);
  if (!source) {
    const why = distributionOf(manifest.source) ? "is installed outside the project" : "is no file inside the root";
    return { paths: [own], gaps: () => [`its source, ${quoted(manifest.source)}, ${why}`] };
  }
  const { paths, gaps } = codeFiles(source, root, files);
  return { paths: [own, ...paths], gaps };
}

/** The variables without which the source fails at start, as far as its code shows. */
export function envRequiredBy(manifest: Manifest, root: string, files: Files): string[] {
  const source = vettedFile(manifest, root, files);
  const start = source && startOf(source, files);
  const required = start ? factsOf(readSource(start, files), files).requiredEnv : [];
  return [...new Set(required.map(({ text }) => text))].sort();
}
