import type { Schema } from "@cfworker/json-schema";

const text: Schema = { type: "string", minLength: 1 };
const texts = (minItems: number): Schema => ({ type: "array", items: text, minItems });

function closed(required: Record<string, Schema>, optional: Record<string, Schema> = {}): Schema {
  const properties = { ...required, ...optional };
  return { type: "object", required: Object.keys(required), properties, additionalProperties: false };
}

const named = (each: Schema): Schema => ({ type: "object", additionalProperties: each });

/** Applies to a registry that has no schema of its own. */
export const DEFAULT_MANIFEST_SCHEMA: Schema = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  title: "graphvet node manifest",
  ...closed(
    {
      id: { type: "string", pattern: "^[A-Za-z0-9_-][A-Za-z0-9_.-]*$" },
      kind: { enum: ["node", "subgraph"] },
      provides: texts(1),
      inputs: named(
        closed(
          { schema: text },
          {
            rate_hz: { type: "number", exclusiveMinimum: 0 },
            is_clock: { type: "boolean" },
            turn_edge: { enum: ["episodic"] },
          },
        ),
      ),
      outputs: named(closed({ schema: text }, { latency_class: text })),
      safety_class: { enum: ["perception", "decision", "motion"] },
      eval: {
        ...closed({ suite: text, pass_rate: { type: "number", minimum: 0, maximum: 1 }, last_run: text }),
        type: ["object", "null"],
      },
      origin: text,
      source: text,
    },
    {
      requires: texts(0),
      embodiment: closed({ arm: texts(1), gripper: text }, { base: texts(1) }),
      params: { type: "object" },
      trust_tier: text,
      specializes: text,
      applies_when: text,
    },
  ),
};
