import type { RegistryMatch } from "../api/reports";
import type { InputDeclaration } from "../dataflow/registry/manifest";
import type { Registry } from "../dataflow/registry/registry";
import { emittedSchemasOf } from "../dataflow/remedies/feeds";

function schemasOf(ports: unknown): Record<string, string> {
  const entries = Object.entries(ports as Record<string, InputDeclaration>);
  return Object.fromEntries(entries.map(([port, { schema }]) => [port, schema]));
}

/** What it takes to choose a node and wire it. A search by id or by capability gives the whole manifest. */
export function listEntryOf(match: RegistryMatch, { manifests }: Registry): object {
  const { id, provides, source, launchable, rungs, required_env, applies_when } = match;
  // A schema that no node sends is meant for one of dora's timers.
  const timers = Object.entries(match.inputs as Record<string, InputDeclaration>).flatMap(
    ([port, { schema, rate_hz }]) => (rate_hz && !emittedSchemasOf(manifests).has(schema) ? [[port, rate_hz]] : []),
  );
  return {
    id,
    provides,
    source,
    launchable,
    rungs,
    ...(required_env.length > 0 && { required_env }),
    ...(applies_when ? { applies_when } : {}),
    inputs: schemasOf(match.inputs),
    ...(timers.length > 0 && { timers_hz: Object.fromEntries(timers) }),
    outputs: schemasOf(match.outputs),
  };
}
