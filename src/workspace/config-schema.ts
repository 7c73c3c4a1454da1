// The shape of graphvet.toml. Every key is optional, and a table is merged over its default.
import * as v from "valibot";
import { DEFAULT_POLICY } from "../dataflow/policy";

function table<const Entries extends v.ObjectEntries>(entries: Entries) {
  return v.partial(v.strictObject(entries));
}

export function configSchema(warnings: readonly string[]) {
  const name = v.pipe(v.string(), v.minLength(1));
  const nameList = v.array(name);
  const count = v.pipe(v.number(), v.integer(), v.minValue(1));
  const upperCase = v.pipe(v.string(), v.regex(/^[A-Z0-9_-]+$/, "use upper case"));
  const lowerCase = v.pipe(v.string(), v.regex(/^[a-z0-9_.-]+$/, "use lower case"));

  const named = <const Key extends string>(...keys: Key[]) => v.entriesFromList(keys, name);
  const namesLike = (defaults: object) => table(named(...Object.keys(defaults)));
  const overridable = {
    embodiment: name,
    dora: v.union([v.picklist([0, 1]), v.string()], 'use 0, 1, or a version in quotes, such as "0.3.13"'),
    ignore_warnings: v.array(v.picklist(warnings)),
    dotenv: name,
    deny_unchecked: v.boolean(),
  };
  const patterns = v.array(v.string());
  return table({
    ...overridable,
    exclude: patterns,
    override: v.array(v.strictObject({ paths: v.pipe(patterns, v.minLength(1)), ...table(overridable).entries })),
    allow_fields: nameList,
    hub_index: name,
    dataflow: table({
      ...named(
        "guard",
        "verifier_prefix",
        "safe_suffix",
        "reset_port",
        "oracle_output",
        "bridge_capability",
        "barrier_capability",
      ),
      motion_ports: v.pipe(nameList, v.minLength(1)),
      verdict_bearing: nameList,
      wall_outputs: nameList,
      default_rung: upperCase,
      default_scene: lowerCase,
      rungs: v.record(upperCase, v.strictObject({ forbids: nameList, remedy: v.optional(v.string(), "") })),
      scenes: v.record(lowerCase, v.pipe(v.array(upperCase), v.minLength(1))),
      arms: v.record(name, name),
      env: namesLike(DEFAULT_POLICY.env),
      turn: namesLike(DEFAULT_POLICY.turn),
      dialogue: table({ tier: upperCase, ...named("goal", "message") }),
      refusal: namesLike(DEFAULT_POLICY.refusal),
      mobile: table({ ...named("embodiment", "command", "pose", "tick"), longest_tick_ms: count }),
    }),
    campaign: table({
      providers: v.record(lowerCase, count),
      default_provider: lowerCase,
      plan_path_prefixes: v.pipe(nameList, v.minLength(1)),
      plan_path_markers: nameList,
    }),
  });
}
