// The package that a Python file belongs to, and the Pythons that it allows.
import { dirname } from "node:path";
import type { Span } from "../../../source/file";
import { caching, type Files } from "../../../source/files";
import { placeOfKey } from "../../../source/toml";
import { isInSitePackages } from "../../code-start";
import type { Project } from "../../folders";
import { pyprojectFoldersFrom } from "../../pyproject/layout";
import { pyprojectIn } from "../../pyproject/manifest";
import { ifKnown } from "../../unknown";

export interface RequiresPython {
  /** In PEP 440. */
  readonly range: string;
  readonly at: Span;
}

export interface EnclosingPackage {
  readonly folder: string;
  readonly requiresPython?: RequiresPython | undefined;
}

export const requiresPythonIn = caching((folder: string, files: Files): RequiresPython | undefined => {
  const toml = ifKnown(pyprojectIn(folder, files))?.toml;
  const keys = ["project", "requires-python"];
  const range = toml?.at(...keys).text;
  return toml && range !== undefined ? { range, at: placeOfKey(toml.file, keys) } : undefined;
});

/** The nearest `pyproject.toml` above a file, inside the project. An installed copy in its `.venv` has none. */
export function pythonPackageAbove(path: string, { folder: top, files }: Project): EnclosingPackage | undefined {
  const [folder] = pyprojectFoldersFrom(dirname(path), files, top);
  if (folder === undefined || isInSitePackages(path.slice(folder.length))) return undefined;
  return { folder, requiresPython: requiresPythonIn(folder, files) };
}
