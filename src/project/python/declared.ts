// What each kind of Python package file says about commands and modules.
import type { Toml } from "../build-file";
import type { EntryPoint } from "../imports/python-modules";
import { iniSection, splitPair } from "../ini";
import type { Pyproject } from "../pyproject/manifest";

export interface Declared {
  readonly name: string | undefined;
  readonly entryPoints: readonly EntryPoint[];
  /** It may make commands that are not among `entryPoints`. */
  readonly mayHaveMore: boolean;
  readonly sourceFolders: readonly string[];
  /** Its modules can only lie in `sourceFolders` or the usual folders, under their own names. */
  readonly isLayoutKnown: boolean;
}

const PLAIN_BACKEND =
  /^(setuptools\.build_meta|hatchling\.build|poetry\.(core\.)?masonry\.api|flit_core\.buildapi|uv_build|pdm\.backend)$/;

export function declaredInPyproject({ name, toml, sourceFolders, backend }: Pyproject): Declared {
  const tool = toml.at("tool");
  const tables = [toml.at("project", "scripts"), toml.at("project", "gui-scripts"), tool.at("poetry", "scripts")];
  const referenceOf = (value: Toml) => value.text ?? value.at("reference").text ?? value.at("callable").text ?? "";
  const isPlain = PLAIN_BACKEND.test(backend);
  const hatch = [tool.at("hatch", "build"), tool.at("hatch", "build", "targets", "wheel")];
  const usesHatch = (...keys: string[]) => hatch.some((table) => keys.some((key) => table.at(key).exists));
  return {
    name,
    entryPoints: tables.flatMap((table) => table.entries).map(([command, value]) => [command, referenceOf(value)]),
    mayHaveMore:
      toml.at("project", "dynamic").texts.some((key) => /scripts|entry-points/.test(key)) ||
      tool.at("setuptools", "script-files").exists ||
      usesHatch("shared-scripts", "hooks") ||
      (!isPlain && backend !== "maturin"),
    sourceFolders,
    isLayoutKnown:
      isPlain &&
      tool.at("setuptools", "package-dir").entries.every(([module]) => module === "") &&
      !tool.at("poetry", "build").exists &&
      !usesHatch("sources", "force-include", "hooks"),
  };
}

export function declaredInSetupCfg(text: string): Declared {
  const options = iniSection(text, "options");
  const pairsIn = (value = "") => (value.match(/[^\n]+/g) ?? []).map((line) => splitPair(line, /=/));
  const groups = iniSection(text, "options.entry_points");
  const folders = pairsIn(options.get("package_dir"));
  return {
    name: iniSection(text, "metadata").get("name"),
    entryPoints: ["console_scripts", "gui_scripts"].flatMap((key) => pairsIn(groups.get(key))),
    mayHaveMore: options.has("scripts") || options.has("entry_points"),
    sourceFolders: folders.flatMap(([module, folder]) => (module === "" ? [folder] : [])),
    isLayoutKnown: folders.every(([module]) => module === ""),
  };
}

const ENTRY_POINT = /["']\s*([\w.-]+)\s*=\s*([\w.]+\s*:\s*[\w.]+)\s*["']/g;
const PACKAGE_DIR = /package_dir\s*=\s*\{\s*["']{2}\s*:\s*["']([^"']+)["']/g;
/** What is left of a literal `entry_points`, once its entries and all white space are cut out. */
const EMPTIED = /entry_points=\{(["'](console|gui)_scripts["']:\[,*\],?)*\}[,)]/g;

/** `setup.py` is a program, so only the entry points that it spells out as one string are known. */
export function declaredInSetupPy(text: string): Declared {
  const code = text.replace(/(^|[ \t])#.*/gm, "");
  const rest = code.replace(ENTRY_POINT, "").replace(/\s/g, "").replace(EMPTIED, ",");
  return {
    name: /\bname\s*=\s*["']([\w.-]+)["']/.exec(code)?.[1],
    entryPoints: Array.from(code.matchAll(ENTRY_POINT), ([, name = "", reference = ""]) => [name, reference]),
    mayHaveMore: /entry_points|\bscripts=|[(,]\*\*|cmdclass/.test(rest) || !/\bsetup\s*\(/.test(code),
    sourceFolders: Array.from(code.matchAll(PACKAGE_DIR), ([, folder = ""]) => folder),
    isLayoutKnown: !/package_dir|ext_modules|[(,]\*\*|cmdclass/.test(rest),
  };
}
