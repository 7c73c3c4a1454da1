// The package that a Python file belongs to, and the Pythons that it allows.
import { dirname, join } from "node:path";
import type { Span } from "../../../source/file";
import { placeOfKey } from "../../../source/toml";
import { readBuildFile } from "../../build-file";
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
  if (folder === undefined || isInSitePackages(path)) return undefined;
  const pyproject = pyprojectIn(folder, files);
  const range = isUnknown(pyproject) ? undefined : pyproject.toml.at("project", "requires-python").text;
  const file = readBuildFile(join(folder, "pyproject.toml"), files);
  if (range === undefined || isUnknown(file)) return { folder };
  return { folder, requiresPython: { range, at: placeOfKey(file, ["project", "requires-python"]) } };
}
