import { basename, join } from "node:path";
import { nearNames } from "../../findings/near-names";
import type { RuledFault } from "../../findings/rule";
import { code, names } from "../../findings/wording";
import { partAt } from "../../source/data";
import { SourceFile } from "../../source/file";
import type { Files } from "../../source/files";
import { placeOfKey } from "../../source/toml";
import type { Policy } from "../policy";
import { distributionOf, type Manifest } from "./manifest";
import { manifestFolder, REGISTRY, type Registry, type Vocabulary, vettedFile } from "./registry";

type Complaint = [ruleCode: string, path: string[], detail: string, hint: string];

/** The ports of a manifest whose schema is outside the vocabulary. */
export function* unknownSchemas(manifest: Manifest, { entries }: Vocabulary): Iterable<Complaint> {
  for (const side of ["inputs", "outputs"] as const) {
    for (const [port, { schema }] of manifest[side]) {
      if (entries.has(schema)) continue;
      const near = nearNames(schema, entries);
      const name =
        near.length > 0 ? `Write ${names(near, "or")} in the manifest` : "Name a known schema in the manifest";
      yield [
        "SCHEMA_UNKNOWN",
        [side, port, "schema"],
        `port ${code(port)} of ${code(manifest.id)} has the schema ${code(schema)}, which is not in the vocabulary`,
        `${name}, or add ${code(schema)} to registry/schema/schemas.toml.`,
      ];
    }
  }
}

function* complaintsAbout(manifest: Manifest, registry: Registry, policy: Policy): Iterable<Complaint> {
  const { id, safety_class, specializes, provides } = manifest;
  const stem = basename(manifest.tree.file.path, ".yaml");
  if (id !== stem) {
    yield [
      "GRAPH_INVALID",
      ["id"],
      `the id ${code(id)} is not the file's name`,
      `Name the file ${code(`${id}.yaml`)}.`,
    ];
  }
  if (registry.vocabulary) yield* unknownSchemas(manifest, registry.vocabulary);
  const commands = policy.motion_ports.flatMap((port) => [port, port + policy.safe_suffix]);
  const emitted = commands.filter((port) => manifest.outputs.has(port));
  if (emitted.length > 0 && safety_class !== "motion") {
    const detail = `${code(id)} emits ${names(emitted)}, but its class is ${code(safety_class)}`;
    yield ["GRAPH_INVALID", ["safety_class"], detail, "Make it `motion`, and give it an evalcard."];
  }
  const mayLackEval =
    safety_class !== "motion" && (manifest.data.origin === "hub" || manifest.data.trust_tier === "sandbox");
  if (!manifest.eval && !mayLackEval) {
    const detail = `${code(id)} has no evalcard, which only a non-motion node from the hub or in the sandbox may lack`;
    const hint = "Run its evaluation, and record `suite`, `pass_rate` and `last_run` under `eval`.";
    yield [safety_class === "motion" ? "EVAL_MISSING_FOR_MOTION" : "GRAPH_INVALID", ["eval"], detail, hint];
  }
  const general = specializes && specializes !== id ? registry.manifests.get(specializes) : undefined;
  if (specializes && !general?.provides.some((capability) => provides.includes(capability))) {
    const why = general ? "has no capability in common with it" : "is no other valid manifest";
    const hint = `Name another manifest that provides ${names(provides, "or")}, or remove \`specializes\`.`;
    yield ["GRAPH_INVALID", ["specializes"], `${code(id)} specializes ${code(specializes)}, which ${why}`, hint];
  }
}

function* vocabularyFaults({ file, entries }: Vocabulary): Iterable<RuledFault> {
  for (const [name, entry] of entries) {
    const fields = typeof entry === "object" && entry !== null ? Object.entries(entry) : [];
    const texts = fields.filter(([key, value]) => (key === "arrow" || key === "shape") && typeof value === "string");
    if (fields.length === 2 && texts.length === 2) continue;
    yield {
      code: "GRAPH_INVALID",
      severity: "error",
      subject: REGISTRY,
      at: placeOfKey(file, [name]),
      detail: `the schema ${code(name)} is not a table of exactly \`arrow\` and \`shape\``,
      hint: "Give it those two keys, as text, and no other.",
    };
  }
}

export function* lint(registry: Registry, policy: Policy, files: Files): Iterable<RuledFault> {
  for (const fault of registry.faults) yield { ...fault, code: "GRAPH_INVALID", severity: "error" };
  const folder = manifestFolder(registry.root);
  for (const name of files.list(folder).filter((each) => each.endsWith(".yml"))) {
    const at = new SourceFile(join(folder, name), files.nameOf(join(folder, name)), "").top;
    const [detail, hint] = [
      `${code(name)} is not read, because a manifest's name ends in \`.yaml\``,
      "Rename the file.",
    ];
    yield { code: "MANIFEST_MISSING", severity: "warning", subject: REGISTRY, at, detail, hint };
  }
  if (registry.vocabulary) yield* vocabularyFaults(registry.vocabulary);
  for (const manifest of registry.manifests.values()) {
    const subject = { node: manifest.id };
    for (const [ruleCode, path, detail, hint] of complaintsAbout(manifest, registry, policy)) {
      yield { code: ruleCode, severity: "error", subject, at: partAt(manifest.tree, path), detail, hint };
    }
    if (distributionOf(manifest.source) || vettedFile(manifest, registry.root, files)) continue;
    yield {
      code: "SOURCE_INVALID",
      severity: "warning",
      subject,
      at: partAt(manifest.tree, ["source"]),
      detail: `${code(manifest.source)} is no regular file inside the root, so no graph can use ${code(manifest.id)}`,
      hint: "Write the path of the node's program, relative to the root.",
    };
  }
}
