// The package that a Python file belongs to, and the Pythons that it allows.
import { dirname } from "node:path";
import type { Span } from "../../../source/file";
import { placeOfKey } from "../../../source/toml";
import { isInSitePackages } from "../../code-start";
import type { Project } from "../../folders";
import { pyprojectFoldersFrom } from "../../pyproject/layout";
import { pyprojectIn } from "../../pyproject/manifest";
import { isUnknown } from "../../unknown";

export interface RequiresPython {
  /** In PEP 440. */
  readonly range: string;
  readonly at: Span;
}

export interface EnclosingPackage {
  readonly folder: string;
  readonly requiresPython?: RequiresPython | undefined;
}

/** The nearest `pyproject.toml` above a file, inside the project. An installed copy in its `.venv` has none. */
export function pythonPackageAbove(path: string, { folder: top, files }: Project): EnclosingPackage | undefined {
  const [folder] = pyprojectFoldersFrom(dirname(path), files, top);
  if (folder === undefined || isInSitePackages(path.slice(folder.length))) return undefined;
  const pyproject = pyprojectIn(folder, files);
  if (isUnknown(pyproject)) return { folder };
  const keys = ["project", "requires-python"];
  const range = pyproject.toml.at(...keys).text;
  return range === undefined
    ? { folder }
    : { folder, requiresPython: { range, at: placeOfKey(pyproject.toml.file, keys) } };
}
