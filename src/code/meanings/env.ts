// Reading and setting environment variables.
import { noteName } from "../analysis/observations";
import type { Meaning } from "../analysis/state";
import { computedFrom } from "../analysis/unread";
import { NOTHING, only, union } from "../analysis/values";
import { isPattern } from "../names";
import { argument, type Row } from "./table";

export const readsEnv =
  (whenUnset: "raises" | "givesError" | "goesOn"): Meaning<unknown> =>
  (call) => {
    const { seen } = call.frame.state;
    const key = argument(call, 0);
    seen.readsAnyEnv ||= key.some(({ kind }) => kind !== "text");
    for (const { text, at } of only(key, "text")) {
      noteName(seen.env, { text, at });
      if (whenUnset === "goesOn") seen.optionalEnv.add(text);
      if (key.length === 1) seen.envReads.set(call.at, { text, at, whenUnset });
    }
    return union(computedFrom(key), argument(call, 1));
  };

export const setsEnv: Meaning<unknown> = (call) => {
  const { seen } = call.frame.state;
  for (const key of argument(call, 0)) {
    if (key.kind === "text" && !isPattern(key.text)) seen.optionalEnv.add(key.text);
    else seen.setsAnyEnv = true;
  }
  return NOTHING;
};

export const ENV_FUNCTIONS: Row<undefined>[] = [
  [/(.*\.)?(secure_)?getenv/, readsEnv("goesOn")],
  [/(.*\.)?(set_var|setenv)/, setsEnv],
];
