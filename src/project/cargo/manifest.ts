// One `Cargo.toml`, with the targets that Cargo finds by its folder layout.
import { join, resolve } from "node:path";
import { caching, type Files } from "../../source/files";
import { readToml, type Toml } from "../build-file";
import { isUnknown, type Unknown } from "../unknown";

export interface Target {
  readonly kind: "bin" | "example" | "lib";
  readonly name: string;
  readonly root: string;
  /** Built as a library that dora can load. */
  readonly isShared: boolean;
}

export interface Manifest {
  readonly folder: string;
  /** None for a manifest that only lists a workspace. */
  readonly name: string | undefined;
  readonly targets: readonly Target[];
  readonly toml: Toml;
}

const isShared = (table: Toml): boolean =>
  [...table.at("crate-type").texts, ...table.at("crate_type").texts].some((type) => type.endsWith("dylib"));

/** `NAME.rs` and `NAME/main.rs` in a folder, by name. */
function rootsIn(folder: string, files: Files): [name: string, root: string][] {
  return files.list(folder).flatMap((entry): [string, string][] => {
    if (entry.endsWith(".rs")) return [[entry.slice(0, -3), join(folder, entry)]];
    return files.kind(join(folder, entry, "main.rs")) ? [[entry, join(folder, entry, "main.rs")]] : [];
  });
}

function programsOf(kind: "bin" | "example", toml: Toml, folder: string, found: Map<string, string>): Target[] {
  const declared = toml.at(kind).items.map((table): Target => {
    const name = table.at("name").text ?? "";
    const root = resolve(folder, table.at("path").text ?? found.get(name) ?? "src/main.rs");
    return { kind, name, root, isShared: isShared(table) };
  });
  if (toml.at("package", `auto${kind}s`).value === false) return declared;
  const taken = new Set(declared.flatMap(({ name, root }) => [name, root]));
  const others = [...found].filter(([name, root]) => !taken.has(name) && !taken.has(root));
  return [...declared, ...others.map(([name, root]) => ({ kind, name, root, isShared: false }))];
}

function targetsOf(name: string, toml: Toml, folder: string, files: Files): Target[] {
  const binaries = new Map(rootsIn(join(folder, "src", "bin"), files));
  if (files.kind(join(folder, "src", "main.rs"))) binaries.set(name, join(folder, "src", "main.rs"));
  const examples = new Map(rootsIn(join(folder, "examples"), files));
  const targets = [...programsOf("bin", toml, folder, binaries), ...programsOf("example", toml, folder, examples)];
  const lib = toml.at("lib");
  const root = resolve(folder, lib.at("path").text ?? "src/lib.rs");
  if (!lib.exists && !files.kind(root)) return targets;
  return [...targets, { kind: "lib", name: lib.at("name").text ?? crateName(name), root, isShared: isShared(lib) }];
}

export function crateName(name: string): string {
  return name.replaceAll("-", "_");
}

export const manifestIn = caching((folder: string, files: Files): Manifest | Unknown => {
  const toml = readToml(join(folder, "Cargo.toml"), files);
  if (isUnknown(toml)) return toml;
  // Before the 2024 edition, the table may be called `project`.
  const name = toml.at("package", "name").text ?? toml.at("project", "name").text;
  return { folder, name, targets: name ? targetsOf(name, toml, folder, files) : [], toml };
});
