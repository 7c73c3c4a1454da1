import { nearNames } from "../../findings/near-names";
import type { Fault } from "../../findings/rule";
import { names, quoted } from "../../findings/wording";
import { inManifest, type Manifest } from "./manifest";
import type { Vocabulary } from "./registry";

/** The ports of a manifest whose schema is outside the vocabulary. */
export function* unknownSchemas(manifest: Manifest, { entries }: Vocabulary): Iterable<Fault> {
  for (const side of ["inputs", "outputs"] as const) {
    for (const [port, { schema }] of manifest[side]) {
      if (entries.has(schema)) continue;
      const near = nearNames(schema, entries);
      const name = near.length > 0 ? `Write ${names(near, "or")}` : "Name a known schema";
      yield {
        ...inManifest(manifest, side, port, "schema"),
        detail: `port ${quoted(port)} of ${quoted(manifest.id)} has the schema ${quoted(schema)}, which is not in the vocabulary`,
        hint: `${name} in the manifest, or add ${quoted(schema)} to registry/schema/schemas.toml.`,
      };
    }
  }
}
