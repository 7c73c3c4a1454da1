import { join } from "node:path";
import { type OutputUnit, type Schema, Validator } from "@cfworker/json-schema";
import { nearNames } from "../../findings/near-names";
import { names, quoted } from "../../findings/wording";
import { isTable, partAt, toData } from "../../source/data";
import { Unreadable } from "../../source/file";
import type { Files } from "../../source/files";
import { parseJsonOnDemand } from "../../source/json-on-demand";
import { memoize } from "../../source/memo";
import type { Tree } from "../../source/tree";
import { DEFAULT_MANIFEST_SCHEMA } from "./default-schema";
import { missingFields } from "./essentials";
import type { Manifest } from "./manifest";

const DEFAULT_SCHEMA_TEXT = JSON.stringify(DEFAULT_MANIFEST_SCHEMA);

function stepsOf({ instanceLocation }: OutputUnit): string[] {
  const steps = instanceLocation.split("/").slice(1);
  return steps.map((step) => decodeURI(step).replaceAll("~1", "/").replaceAll("~0", "~"));
}

/** The validator also reports each schema that encloses a failure, and calls a field that failed "additional". */
function leaves(errors: readonly OutputUnit[]): OutputUnit[] {
  const enclosing = new Set(["properties", "additionalProperties", "patternProperties", "items", "$ref", "allOf"]);
  const inner = errors.filter((error) => !enclosing.has(error.keyword));
  const explained = new Set<string>();
  for (const { keyword, instanceLocation } of inner) {
    const steps = instanceLocation.split("/");
    for (let depth = steps.length - (keyword === "false" ? 1 : 0); depth > 0; depth--) {
      explained.add(steps.slice(0, depth).join("/"));
    }
  }
  const telling = inner.filter(({ keyword, instanceLocation }) =>
    keyword === "false" ? !explained.has(instanceLocation) : keyword !== "oneOf" && keyword !== "anyOf",
  );
  return telling.length > 0 ? telling : errors.slice(0, 1);
}

function breach(tree: Tree, steps: readonly string[], problem: string): Unreadable {
  const where = steps.length > 0 ? quoted(steps.join(".")) : "the manifest";
  const hint = "Correct the manifest at this place. Until then, no graph passes.";
  return new Unreadable(partAt(tree, steps), `${where} breaks the manifest schema: ${problem}`, hint);
}

const USUAL_FIELDS = [
  ...Object.keys(DEFAULT_MANIFEST_SCHEMA.properties ?? {}),
  ..."schema rate_hz is_clock turn_edge latency_class arm gripper base".split(" "),
];

function nearField(steps: readonly string[]): string {
  const near = nearNames(steps.at(-1) ?? "", USUAL_FIELDS);
  return near.length > 0 ? `; the nearest name is ${names(near, "or")}` : "";
}

function readManifest(tree: Tree, validator: Validator): Manifest | Unreadable[] {
  const data = toData(tree);
  if (!isTable(data)) return [breach(tree, [], "it is not a mapping")];
  // The validator throws on such a key, and an escape such as `\uD800` can write one.
  if (/\\[uU]/.test(tree.file.text) && /(?<!\\)(?:\\\\)*\\ud[89a-f]/.test(JSON.stringify(data)))
    return [breach(tree, [], "it holds half of a surrogate pair")];
  const { errors } = validator.validate(data);
  if (errors.length > 0) {
    return leaves(errors).map((error) => {
      const steps = stepsOf(error);
      if (error.keyword === "false") return breach(tree, steps, `there is no such field${nearField(steps)}`);
      return breach(tree, steps, error.error.replace(/\.$/, "").replace(/^(Instance|String)/, "the value"));
    });
  }
  const lacks = missingFields(data);
  if (lacks.length > 0) return lacks.map(({ path, wanted }) => breach(tree, path, `it must be ${wanted}`));
  const ports = (side: string) => new Map(Object.entries(data[side] ?? {}));
  const [inputs, outputs] = [ports("inputs"), ports("outputs")];
  // `missingFields` has checked the type of each.
  return { embodiment: {}, ...data, inputs, outputs, tree, data } as unknown as Manifest;
}

/** Checks manifests against the registry's own schema, or else against the default one. */
export function manifestReader(root: string, files: Files): ((tree: Tree) => Manifest | Unreadable[]) | Unreadable {
  const path = join(root, "registry", "schema", "capability.schema.json");
  // The validator writes into the schema that it is given, so it gets a fresh one.
  const validatorOf = memoize((schema: string) => new Validator(JSON.parse(schema) as Schema, "2020-12", false));
  if (!files.kind(path)) return (tree) => readManifest(tree, validatorOf(DEFAULT_SCHEMA_TEXT));
  const file = files.read(path);
  if (file instanceof Unreadable) return file;
  const unusable = (why: string): Unreadable =>
    new Unreadable(file.top, `the manifest schema cannot be used: ${why}`, "Make it valid JSON Schema 2020-12.");
  if (!file.text.trimStart().startsWith("{")) return unusable("it is no JSON object");
  return (tree) => {
    // A bad `$ref` or pattern shows only when the validator reaches it. Our own parser can say where bad JSON is.
    try {
      return readManifest(tree, validatorOf(file.text));
    } catch (error) {
      const syntax = parseJsonOnDemand(file);
      return [syntax instanceof Unreadable ? syntax : unusable(String(error).split("\n", 1).join(""))];
    }
  };
}
