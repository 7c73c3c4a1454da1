import { dirname, join, resolve } from "node:path";
import { type Files, under } from "../../source/files";
import { readBuildFile } from "../build-file";
import { type Manifest, manifestIn, readManifest, type Target } from "../cargo/manifest";
import { isRunnable, productOf } from "../cargo/products";
import {
  listedFolders,
  manifestFoldersFrom,
  memberInFolderNamed,
  membersOf,
  workspaceRootOf,
} from "../cargo/workspace";
import { isAbsent, isConfined } from "../folders";
import type { Built } from "../product";
import { isUnknown, type Unknown } from "../unknown";
import { Arguments } from "./arguments";
import { type Lack, NOT_UNDERSTOOD, type Step } from "./step";

const TAKES_VALUE =
  /^(-[pFjZC]|--(package|bin|example|test|bench|manifest-path|target|target-dir|(artifact|out)-dir|profile|features|jobs|exclude|config|color|message-format|path|root|git|branch|tag|rev|version|vers|registry|index))$/;
const PROFILE_FOLDERS = new Map([
  ["dev", "debug"],
  ["test", "debug"],
  ["bench", "release"],
]);

const unread = (gap: Unknown): Step => ({ ...NOT_UNDERSTOOD, gap });
/** The line fails, so nobody can say what it was meant to make. */
const failing = (...lacks: Lack[]): Step => ({ alsoMakes: "nothing", lacks });

function chosenTargets(manifest: Manifest, line: Arguments): Target[] {
  const isNarrowed = line.has("--bin", "--bins", "--example", "--examples", "--lib");
  return manifest.targets.filter((target) => {
    const { kind, name } = target;
    if (!isRunnable(target)) return false;
    if (line.has("--all-targets", `--${kind}s`) || line.all(`--${kind}`).includes(name)) return true;
    // A package's programs depend on its library.
    return kind === "lib" || (kind === "bin" && !isNarrowed);
  });
}

function install(line: Arguments, cwd: string, files: Files): Step {
  const [word, root] = [line.last("--path"), line.last("--root")];
  if (word === undefined) return root ? NOT_UNDERSTOOD : { alsoMakes: "commands", fromIndex: line.operands };
  if (isAbsent(under(cwd, word), files)) return failing({ kind: "cargo folder", word, path: under(cwd, word) });
  const manifest = manifestIn(resolve(cwd, word), files);
  if (isUnknown(manifest)) return unread(manifest);
  const programs = chosenTargets(manifest, line).filter(({ isShared }) => !isShared);
  const built = programs.flatMap((target): Built[] => {
    const product = productOf(target, manifest);
    const installed = { product, isCommand: true, ...(root && { path: resolve(cwd, root, "bin", target.name) }) };
    return [installed, { product, ending: `/release/${target.name}` }];
  });
  return { built, alsoMakes: "nothing" };
}

/** Whether the lock file has a package of this name from a registry or from git. */
function isLocked(name: string, root: Manifest, files: Files): boolean {
  const path = join(root.folder, "Cargo.lock");
  const file = files.kind(path) && readBuildFile(path, files);
  if (!file) return false;
  if (isUnknown(file)) return true;
  const at = file.text.indexOf(`\nname = "${name}"`);
  return at >= 0 && /^\n.*\r?\n.*\r?\nsource/.test(file.text.slice(at, at + 400));
}

/** The packages that a line builds; or the whole step, where that cannot be said. */
function chosenPackages(line: Arguments, here: Manifest, root: Manifest, files: Files): Manifest[] | Step {
  const named = line.all("-p", "--package").map((spec) => spec.replace(/@[^@]*$/, ""));
  const isAll = line.has("--workspace", "--all");
  const defaults = here.folder === root.folder ? listedFolders(root, "default-members", files) : [];
  const isOwn = named.length > 0 ? named.every((name) => name === here.name) : here.name && defaults.length === 0;
  if (isOwn && !isAll) return [here];
  if (named.some((name) => !/^[\w-]+$/.test(name))) return NOT_UNDERSTOOD;
  const found = isAll ? [] : named.flatMap((name) => memberInFolderNamed(name, root, files) ?? []);
  if (found.length > 0 && found.length === named.length) return found;
  const { byName, dependencies, gap } = membersOf(root, files);
  if (isAll || named.length === 0) {
    const folders = new Set(isAll ? [] : defaults);
    return gap ? unread(gap) : [...byName.values()].filter(({ folder }) => folders.size === 0 || folders.has(folder));
  }
  const strangers = named.filter((name) => !byName.has(name) && name !== here.name);
  if (strangers.length === 0) return named.map((name) => byName.get(name) ?? here);
  if (gap) return unread(gap);
  const missing = strangers.filter((name) => !dependencies.has(name) && !isLocked(name, root, files));
  if (missing.length === 0) return NOT_UNDERSTOOD;
  return failing(...missing.map((word): Lack => ({ kind: "cargo package", word, path: root.folder, known: byName })));
}

function missingTargets(line: Arguments, packages: readonly Manifest[]): Lack[] {
  return (["bin", "example"] as const).flatMap((kind) => {
    const named = line.all(`--${kind}`);
    const targets = named.length > 0 ? packages.flatMap((manifest) => manifest.targets) : [];
    const known = new Map(targets.filter((target) => target.kind === kind).map((target) => [target.name, target]));
    const path = packages[0]?.folder ?? "";
    return named.filter((word) => !known.has(word)).map((word): Lack => ({ kind: "cargo target", word, path, known }));
  });
}

function build(line: Arguments, cwd: string, files: Files): Step {
  const word = line.last("--manifest-path");
  if (word && isAbsent(under(cwd, word), files))
    return failing({ kind: "cargo manifest", word, path: under(cwd, word) });
  const folder = word ? dirname(resolve(cwd, word)) : manifestFoldersFrom(cwd, files)[0];
  if (!folder) {
    const lack: Lack = { kind: "cargo package", word: line.last("-p", "--package") ?? "", path: cwd };
    return isConfined(cwd, files) ? NOT_UNDERSTOOD : failing(lack);
  }
  const here = readManifest(join(folder, "Cargo.toml"), files);
  if (isUnknown(here)) return unread(here);
  const root = workspaceRootOf(here, files);
  if (isUnknown(root)) return unread(root);
  const packages = chosenPackages(line, here, root, files);
  if (!Array.isArray(packages)) return packages;
  const lacks = missingTargets(line, packages);
  if (lacks.length > 0) return failing(...lacks);
  const profile = line.last("--profile") ?? (line.has("--release", "-r") ? "release" : "dev");
  const top = resolve(cwd, line.last("--target-dir") ?? join(root.folder, "target"), line.last("--target") ?? "");
  const built = packages.flatMap((manifest) =>
    chosenTargets(manifest, line).map((target): Built => {
      const product = productOf(target, manifest);
      const within = target.kind === "example" ? "examples/" : "";
      const ending = `/${PROFILE_FOLDERS.get(profile) ?? profile}/${within}${product.name}`;
      return { product, path: join(top, ending), ending };
    }),
  );
  return { built, alsoMakes: "nothing" };
}

/** The words after `cargo`. */
export function cargoStep(words: readonly string[], cwd: string, files: Files): Step {
  const [command = "", ...rest] = words[0]?.startsWith("+") ? words.slice(1) : words;
  const line = new Arguments(rest, TAKES_VALUE);
  const hasPattern = line.all("--bin", "--example").some((name) => /[*?[]/.test(name));
  if (hasPattern || line.has("-C", "--artifact-dir", "--out-dir")) return NOT_UNDERSTOOD;
  if (command === "install") return install(line, cwd, files);
  if (/^(b|build)$/.test(command)) return build(line, cwd, files);
  // What `run` starts may write any file.
  if (/^(r|run)$/.test(command)) return { ...build(line, cwd, files), alsoMakes: "anything" };
  return /^(check|clean|clippy|fetch|fmt|update)$/.test(command) ? { alsoMakes: "nothing" } : NOT_UNDERSTOOD;
}
