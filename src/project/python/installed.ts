// The commands of installed distributions, read from their records. No interpreter is started.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { caching, type Files } from "../../source/files";
import { readTextFile } from "../build-file";
import type { CodeStart } from "../code-start";
import { startOfEntryPoint } from "../imports/python-modules";
import { iniSection } from "../ini";
import type { Product } from "../product";
import { ifKnown, isUnknown, type Unknown } from "../unknown";
import { pythonPackageIn } from "./package";

const textOf = (path: string, files: Files): string => readTextFile(path, files)?.text ?? "";

/** The folder that an editable install points to. */
export function editableFolderOf(record: string, files: Files): string | undefined {
  try {
    const { url, dir_info } = JSON.parse(textOf(join(record, "direct_url.json"), files));
    return dir_info.editable ? fileURLToPath(url) : undefined;
  } catch {
    return undefined;
  }
}

const recordsByCommand = caching((site: string, files: Files) => {
  const records = files.list(site).filter((name) => /\.(dist|egg)-info$/.test(name));
  const byCommand = new Map<string, { record: string; reference: string }>();
  for (const record of records.map((name) => join(site, name))) {
    const scripts = iniSection(textOf(join(record, "entry_points.txt"), files), "console_scripts");
    for (const [command, reference] of scripts) byCommand.set(command, { record, reference });
  }
  return byCommand;
});

function topLevelModulesOf(record: string, files: Files): string[] {
  return textOf(join(record, "RECORD"), files).match(/^\w+(?=\/|\.py,)/gm) ?? [];
}

export function installedCommand(name: string, searchPath: readonly string[], files: Files): Product | undefined {
  for (const site of searchPath) {
    const found = recordsByCommand(site, files).get(name);
    if (!found) continue;
    const editable = editableFolderOf(found.record, files);
    const folders = (editable && ifKnown(pythonPackageIn(editable, files))?.sourceFolders) || searchPath;
    const start = (disk: Files): CodeStart | Unknown => {
      const entry = startOfEntryPoint(found.reference, folders, disk);
      const module = found.reference.replace(/\s*[:[].*/, "");
      const ownModules = [...new Set([module.replace(/\..*/, ""), ...topLevelModulesOf(found.record, disk)])];
      return isUnknown(entry) ? entry : { ...entry, installed: { module, ownModules } };
    };
    return { name, isLibrary: false, tool: "python", folder: editable ?? found.record, start };
  }
  return undefined;
}
