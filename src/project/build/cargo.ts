import { basename, dirname, join, resolve } from "node:path";
import type { Files } from "../../source/files";
import { placeOfKey } from "../../source/toml";
import { type Manifest, manifestIn, type Target } from "../cargo/manifest";
import { isRunnable, productOf } from "../cargo/products";
import { listedFolders, manifestFoldersFrom, membersOf, workspaceRootOf } from "../cargo/workspace";
import { lockedVersionsOf, readPackageLock } from "../dependencies/locks";
import { CommandLine, flagTable } from "../flags";
import { isAbsent, isConfined } from "../folders";
import type { Built } from "../product";
import { isUnknown, type Lack } from "../unknown";
import { failing, lacksAmong, notUnderstood, type Step, unread } from "./step";

const SHARED_FLAGS = `-q --quiet -v --verbose --color= --message-format= --locked --offline --frozen --timings
  --ignore-rust-version -j= --jobs= --keep-going -F= --features= --all-features --no-default-features
  --bin= --bins --example= --examples --profile= --target= --target-dir=`;
const BUILD_FLAGS = flagTable(
  SHARED_FLAGS,
  "-p= --package= --workspace --all --exclude= --lib --all-targets -r --release --manifest-path= --future-incompat-report",
);
const INSTALL_FLAGS = flagTable(
  SHARED_FLAGS,
  "--path= --root= --debug -f --force --no-track --version= --vers= --index= --registry= --git= --branch= --tag= --rev=",
);
const PROFILE_FOLDERS = new Map([
  ["dev", "debug"],
  ["test", "debug"],
  ["bench", "release"],
]);

interface Workspace {
  readonly here: Manifest;
  readonly root: Manifest;
}

function chosenTargets(manifest: Manifest, line: CommandLine): Target[] {
  const isNarrowed = line.has("--bin", "--bins", "--example", "--examples", "--lib");
  return manifest.targets.filter((target) => {
    const { kind, name } = target;
    if (!isRunnable(target)) return false;
    if (line.has("--all-targets", `--${kind}s`) || line.all(`--${kind}`).includes(name)) return true;
    // A package's programs depend on its library.
    return kind === "lib" || (kind === "bin" && !isNarrowed);
  });
}

/** Cargo loads the whole workspace first. Gives the whole step where that fails, or cannot be followed. */
function workspaceAt(folder: string, word: string, files: Files): Workspace | Step {
  const here = manifestIn(folder, files);
  if (isUnknown(here)) return unread(here);
  const root = workspaceRootOf(folder, files);
  if (isUnknown(root)) return unread(root);
  const { folders, gap } = membersOf(root.folder, files);
  if (gap?.lack) return unread(gap);
  if (gap || folders.has(here.folder)) return { here, root };
  const place = { message: "the workspace", at: placeOfKey(root.toml.file, ["workspace", "members"]) };
  return failing({ kind: "cargo member", word, path: here.folder, place });
}

/** Whether the lock file may have a package of this name from a registry or from git. */
function isLocked(name: string, root: Manifest, files: Files): boolean {
  const path = join(root.folder, "Cargo.lock");
  const lock = readPackageLock(path, files);
  return lock ? lockedVersionsOf(name, lock).some(({ source }) => source !== "path") : !!files.kind(path);
}

/** The packages that a line builds; or the whole step, where that cannot be said. */
function chosenPackages(line: CommandLine, { here, root }: Workspace, files: Files): Manifest[] | Step {
  const named = line.all("-p", "--package").map((spec) => spec.replace(/@[^@]*$/, ""));
  const excluded = line.all("--exclude");
  const pattern = [...named, ...excluded].find((name) => !/^[\w-]+$/.test(name));
  if (pattern !== undefined) return notUnderstood("cargo", "-p", pattern);
  const { byName, dependencies, gap } = membersOf(root.folder, files);
  const members = () => [...byName.values()];
  if (line.has("--workspace", "--all"))
    return gap ? unread(gap) : members().filter(({ name = "" }) => !excluded.includes(name));
  if (named.length === 0) {
    const defaults = new Set(here.folder === root.folder ? listedFolders(root, "default-members", files).folders : []);
    if (here.name && defaults.size === 0) return [here];
    return gap ? unread(gap) : members().filter(({ folder }) => defaults.size === 0 || defaults.has(folder));
  }
  const strangers = named.filter((name) => !byName.has(name) && name !== here.name);
  if (strangers.length === 0) return named.map((name) => byName.get(name) ?? here);
  if (gap) return unread(gap);
  const missing = strangers.filter((name) => !dependencies.has(name) && !isLocked(name, root, files));
  if (missing.length === 0) return notUnderstood("cargo", "-p", ...strangers);
  return failing(...missing.map((word): Lack => ({ kind: "cargo package", word, path: root.folder, known: byName })));
}

function missingTargets(line: CommandLine, packages: readonly Manifest[]): Lack[] {
  return (["bin", "example"] as const).flatMap((kind) => {
    const named = line.all(`--${kind}`);
    const targets = named.length > 0 ? packages.flatMap((manifest) => manifest.targets) : [];
    const known = new Map(targets.filter((target) => target.kind === kind).map((target) => [target.name, target]));
    const path = packages[0]?.folder ?? "";
    return named.filter((word) => !known.has(word)).map((word): Lack => ({ kind: "cargo target", word, path, known }));
  });
}

/** The folders that hold the profile's folder, one for each `--target`. Undefined for a platform that only Cargo knows. */
function outputFolders(line: CommandLine, root: Manifest, cwd: string): (string | undefined)[] {
  const top = resolve(cwd, line.last("--target-dir") ?? join(root.folder, "target"));
  const platforms = line.has("--target") ? line.all("--target") : [""];
  return platforms.map((platform) => (platform === "host-tuple" ? undefined : join(top, basename(platform, ".json"))));
}

function compile(line: CommandLine, packages: readonly Manifest[], profile: string, root: Manifest, cwd: string): Step {
  const lacks = missingTargets(line, packages);
  if (lacks.length > 0) return failing(...lacks);
  const folders = outputFolders(line, root, cwd);
  const built = packages.flatMap((manifest) =>
    chosenTargets(manifest, line).flatMap((target) => {
      const product = productOf(target, manifest);
      const within = target.kind === "example" ? "examples/" : "";
      const ending = `/${PROFILE_FOLDERS.get(profile) ?? profile}/${within}${product.name}`;
      return folders.map((folder): Built => ({ product, ending, path: folder && join(folder, ending) }));
    }),
  );
  return { built, alsoMakes: "nothing", packages: packages.map(({ folder }) => ({ tool: "cargo", folder })) };
}

function build(line: CommandLine, cwd: string, files: Files): Step {
  const word = line.last("--manifest-path");
  const lacks = lacksAmong(word ? [word] : [], "cargo manifest", cwd, files);
  if (lacks.length > 0) return failing(...lacks);
  if (word && basename(word) !== "Cargo.toml") return notUnderstood("cargo", "--manifest-path", word);
  const folder = word ? dirname(resolve(cwd, word)) : manifestFoldersFrom(cwd, files)[0];
  if (!folder && isConfined(cwd, files))
    return unread({ reason: "its Cargo workspace lies outside the root; choose a root that holds it" });
  if (!folder) return failing({ kind: "cargo project", word: line.last("-p", "--package") ?? "", path: cwd });
  const workspace = workspaceAt(folder, word ?? "", files);
  if (!("root" in workspace)) return workspace;
  const packages = chosenPackages(line, workspace, files);
  if (!Array.isArray(packages)) return packages;
  const profile = line.last("--profile") ?? (line.has("--release", "-r") ? "release" : "dev");
  return compile(line, packages, profile, workspace.root, cwd);
}

function install(line: CommandLine, cwd: string, files: Files): Step {
  const [word, prefix] = [line.last("--path"), line.last("--root")];
  if (word === undefined) {
    const fromIndex = [...line.operands.map((spec) => spec.replace(/@.*/, "")), ...line.all("--bin")];
    return { alsoMakes: prefix ? "anything" : "commands", fromIndex };
  }
  const folder = resolve(cwd, word);
  if (isAbsent(join(folder, "Cargo.toml"), files)) return failing({ kind: "cargo folder", word, path: folder });
  const workspace = workspaceAt(folder, word, files);
  if (!("root" in workspace)) return workspace;
  if (!workspace.here.name) return failing({ kind: "cargo folder", word, path: folder });
  const profile = line.last("--profile") ?? (line.has("--debug") ? "dev" : "release");
  const { built = [], ...step } = compile(line, [workspace.here], profile, workspace.root, cwd);
  const installed = built
    .filter(({ product }) => !product.isLibrary)
    .map(({ product }) => ({ product, isCommand: true, path: prefix && resolve(cwd, prefix, "bin", product.name) }));
  return { ...step, built: [...installed, ...built] };
}

/** The words after `cargo`. */
export function cargoStep(words: readonly string[], cwd: string, files: Files): Step {
  const rest = words[0]?.startsWith("+") ? words.slice(1) : words;
  const [command = ""] = new CommandLine(rest, BUILD_FLAGS, 1).operands;
  if (/^(check|clean|clippy|fetch|fmt|update)$/.test(command)) return { alsoMakes: "nothing" };
  const isRun = /^(r|run)$/.test(command);
  if (!isRun && !/^(b|build|install)$/.test(command)) return notUnderstood("cargo", command || (rest[0] ?? ""));
  const own = rest.toSpliced(rest.indexOf(command), 1);
  const line = new CommandLine(own, command === "install" ? INSTALL_FLAGS : BUILD_FLAGS, isRun ? 1 : undefined);
  const pattern = line.all("--bin", "--example").find((name) => /[*?[]/.test(name));
  const unknown = line.unknownFlag ?? pattern ?? (isRun || command === "install" ? undefined : line.operands[0]);
  if (unknown) return notUnderstood("cargo", command, unknown);
  if (command === "install") return install(line, cwd, files);
  // What `run` starts may write any file.
  return isRun ? { ...build(line, cwd, files), alsoMakes: "anything" } : build(line, cwd, files);
}
