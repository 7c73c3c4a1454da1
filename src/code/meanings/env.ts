// Reading and setting environment variables.
import { noteName } from "../analysis/observations";
import type { Meaning } from "../analysis/state";
import { NOTHING, only, UNKNOWN, union } from "../analysis/values";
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
    return union(UNKNOWN, argument(call, 1));
  };

export const setsEnv: Meaning<unknown> = (call) => {
  const { seen } = call.frame.state;
  for (const key of argument(call, 0)) {
    if (key.kind === "text") seen.optionalEnv.add(key.text);
    else seen.setsAnyEnv = true;
  }
  return NOTHING;
};

/** It sets variables from a file. Apart from that, it is code that was not read. */
const loadsEnv: Meaning<unknown> = ({ frame }) => {
  frame.state.seen.setsAnyEnv = true;
  return undefined;
};

export const ENV_FUNCTIONS: Row<undefined>[] = [
  [/(.*\.)?(secure_)?getenv/, readsEnv("goesOn")],
  [/(.*\.)?(set_var|setenv)/, setsEnv],
  [/.*([dD]ot[eE]nv|decouple|environs|read_env|load_env|putenv).*/, loadsEnv],
];
