// Whether a module that is not there may still come: from a build, a code generator or a submodule of git.
import { dirname, join } from "node:path";
import { Unreadable } from "../../../source/file";
import type { Files } from "../../../source/files";
import { foldersUpFrom, isInSubmodule, type Project } from "../../folders";
import type { IgnoreFile } from "../../ignore";
import { isPythonProject } from "../../pyproject/layout";
import { pyprojectIn } from "../../pyproject/manifest";
import { ifKnown } from "../../unknown";

const GENERATED_NAME = /_pb2(_grpc)?$|_capnp$|^_*version_*$/;
/** What lets a build make modules that have no source file of their name. */
const BUILD_STEP =
  /scikit.build|meson|cmake|setuptools.rust|ext.modules|cffi.modules|cmdclass|\.hooks\b|force-include|poetry\.build\]|^build *=/im;

/** maturin compiles one module. Without `module-name`, a crate that is not read here gives its name. */
function maturinMakes(name: string, folder: string, files: Files): boolean {
  const pyproject = ifKnown(pyprojectIn(folder, files));
  if (pyproject?.backend !== "maturin") return false;
  const parts = pyproject.toml.at("tool", "maturin", "module-name").text?.split(".");
  return !parts || parts.includes(name);
}

function makesModules(folder: string, files: Files): boolean {
  const isUnusual = (name: string): boolean => {
    const file = files.kind(join(folder, name)) && files.read(join(folder, name));
    return file !== undefined && (file instanceof Unreadable || BUILD_STEP.test(file.text));
  };
  // ROS generates the `msg` and `srv` modules of a package.
  return ["pyproject.toml", "setup.py"].some(isUnusual) || files.kind(join(folder, "package.xml")) !== undefined;
}

/** A pattern such as `*.so` is in nearly every project, and so tells nothing about one name. */
function isIgnoredModule(stem: string, { folder: top, files }: Project): boolean {
  const { ignoreFilesAt, isIgnored } = require("../../ignore") as typeof import("../../ignore");
  const ignoreFiles = foldersUpFrom(dirname(stem), top).reduceRight<readonly IgnoreFile[]>(
    (inherited, folder) => ignoreFilesAt(folder, files.entries(folder) ?? [], inherited, files),
    [],
  );
  return isIgnored(`${stem}.py`, "", ignoreFiles) || isIgnored(stem, "/", ignoreFiles);
}

export function mayBeGenerated(name: string, folder: string, project: Project): boolean {
  const { files } = project;
  const stem = join(folder, name);
  const home = foldersUpFrom(folder, project.folder).find((each) => isPythonProject(each, files));
  return (
    GENERATED_NAME.test(name) ||
    (home !== undefined && (makesModules(home, files) || maturinMakes(name, home, files))) ||
    isInSubmodule(stem, project) ||
    isIgnoredModule(stem, project)
  );
}
