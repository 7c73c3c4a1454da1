import type { RegistryMatch } from "../api/reports";
import type { InputDeclaration } from "../dataflow/registry/manifest";

function schemasOf(ports: unknown): Record<string, string> {
  const entries = Object.entries(ports as Record<string, InputDeclaration>);
  return Object.fromEntries(entries.map(([port, { schema }]) => [port, schema]));
}

/** What it takes to choose a node and wire it. A search by id or by capability gives the whole manifest. */
export function listed(match: RegistryMatch): object {
  const { id, provides, source, launchable, rungs, required_env, applies_when } = match;
  return {
    id,
    provides,
    source,
    launchable,
    rungs,
    ...(required_env.length > 0 && { required_env }),
    ...(applies_when ? { applies_when } : {}),
    inputs: schemasOf(match.inputs),
    outputs: schemasOf(match.outputs),
  };
}
