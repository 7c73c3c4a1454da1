import { join, sep } from "node:path";
import { isSlip } from "../../findings/slips";
import { caching, type Files } from "../../source/files";
import { readToml } from "../build-file";
import { foldersUpFrom, isConfined } from "../folders";
import { isUnknown } from "../unknown";
import { workspaceRootOf } from "./workspace";

function mayMoveTargets(cargoFolder: string, files: Files): boolean {
  const paths = ["config.toml", "config"].map((name) => join(cargoFolder, name)).filter((path) => files.kind(path));
  return paths.some((path) => {
    const config = readToml(path, files);
    if (isUnknown(config) || config.at("include").exists) return true;
    return config.at("build", "target-dir").exists || config.at("build", "target").exists;
  });
}

/** Whether a config of Cargo, run in `cwd`, may choose another target folder or platform. `home` is CARGO_HOME. */
export const configMovesTargets = caching((cwd: string, home: string | undefined, files: Files): boolean => {
  const folders = [...foldersUpFrom(cwd).map((folder) => join(folder, ".cargo")), ...(home ? [home] : [])];
  return isConfined(cwd, files) || folders.some((folder) => mayMoveTargets(folder, files));
});

/** A path through some `target` folder, moved to the one that Cargo uses for the package in `folder`, and with its profile spelt right. */
export function inOwnTargetFolder(path: string, folder: string, files: Files): string | undefined {
  const root = workspaceRootOf(folder, files);
  if (isUnknown(root)) return undefined;
  const steps = path.replace(/^.*[\\/]target[\\/]/, "").split(sep);
  const at = steps.at(-2) === "examples" ? -3 : -2;
  const written = steps.at(at) ?? "";
  const profiles = ["debug", "release", ...root.toml.at("profile").entries.map(([name]) => name)];
  const meant = profiles.includes(written) ? undefined : profiles.find((name) => isSlip(written, name));
  return join(root.folder, "target", ...(meant ? steps.with(at, meant) : steps));
}
