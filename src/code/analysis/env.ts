// Environment variables.
import type { Expr } from "../syntax";
import type { Call } from "./calls";
import { type Frame, noteName } from "./state";
import { ENVIRON, NOTHING, only, UNKNOWN, union, type Values } from "./values";

/** A `demand` fails, or gives an error, when the variable is not set. */
export function readEnv(key: Values, at: Expr, how: "demand" | "optional", { state: { seen } }: Frame): Values {
  for (const text of only(key, "text")) {
    noteName(seen.env, text.text, text.at);
    if (how === "optional") seen.optionalEnv.add(text.text);
    else if (key.length === 1) seen.envReads.set(at, { text: text.text, at: text.at });
  }
  return UNKNOWN;
}

export function writeEnv(key: Values, { state: { seen } }: Frame): Values {
  for (const value of key) {
    if (value.kind === "text") seen.optionalEnv.add(value.text);
    else seen.loadsEnv = true;
  }
  return NOTHING;
}

/** A call of a library's function, if it concerns the environment. */
export function callEnvFunction(path: string, { at, args, frame }: Call): Values | undefined {
  const key = args[0]?.values ?? NOTHING;
  if (/(^|\.)(secure_)?getenv$/.test(path))
    return union(readEnv(key, at, "optional", frame), args[1]?.values ?? NOTHING);
  if (/^(std\.)?(env\.)?var(_os)?$/.test(path)) return readEnv(key, at, "demand", frame);
  if (/(^|\.)(set_var|setenv|putenv)$/.test(path)) return writeEnv(key, frame);
  frame.state.seen.loadsEnv ||= /dotenv|decouple|environs|read_env/i.test(path);
  return undefined;
}

export function callEnvironMethod(name: string, { at, args, frame }: Call): Values {
  const [key = NOTHING, fallback = NOTHING] = args.map(({ values }) => values);
  if (name === "copy") return ENVIRON;
  if (name === "update") return writeEnv(UNKNOWN, frame);
  if (name === "setdefault") writeEnv(key, frame);
  return /^(get|pop|setdefault)$/.test(name) ? union(readEnv(key, at, "optional", frame), fallback) : UNKNOWN;
}
