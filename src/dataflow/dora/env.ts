import { certain } from "../../findings/rule";
import { describe, quoted } from "../../findings/wording";
import { replace } from "../../source/edits";
import { type Entry, isNull, numberOf, type Scalar, scalarType, type Tree } from "../../source/tree";
import { BEHAVIOURS } from "./differences";
import type { Dora } from "./dora";
import { entriesMeant } from "./lists";
import { note, refuse, type Site } from "./notes";
import { mapOf, optional, type Shape, wrongType } from "./shapes";

export interface EnvValue extends Entry {
  /** What the process receives, where the file alone decides that. */
  readonly text: string;
  /** Holds a `$`, so the launch environment decides its value. */
  readonly isExpression: boolean;
}

export type EnvLayer = ReadonlyMap<string, EnvValue>;

const LOADER_NAME =
  /^(LD_(PRELOAD|AUDIT|LIBRARY_PATH)|DYLD_(INSERT_LIBRARIES|LIBRARY_PATH)|DORA_(AUTH_TOKEN|ALLOW_SHELL_NODES))$/;
const OWN_OR_MALFORMED_NAME =
  /^(ZENOH_CONFIG|DORA_(NODE_CONFIG|RUNTIME_CONFIG|RUN_PARENT_PID|ZENOH_(LISTEN|LISTEN_EXTRA|CONNECT|MULTICAST|CONFIG_OVERLAY))|)$|[=\s\0]/;
const VARIABLE = /\$(?:\$|\{([^${}]*)\}|([\p{L}\p{N}_]+))/gu;

/** What dora makes of the `$NAME` and `${NAME:-default}` in a value. Nothing, where it would refuse the file. */
export function expandVariables(text: string, variable: (name: string) => string | undefined): string | undefined {
  let isComplete = true;
  const result = text.replace(VARIABLE, (_all, braced: string | undefined, bare: string | undefined) => {
    const [name, ...fallback] = (braced ?? bare)?.split(":-") ?? [];
    const value =
      name === undefined ? "$" : (variable(name) ?? (fallback.length > 0 ? fallback.join(":-") : undefined));
    isComplete &&= value !== undefined;
    return value ?? "";
  });
  return isComplete ? result : undefined;
}

/** As Rust prints a float: never with an exponent. */
function printFloat(amount: number): string {
  if (!Number.isFinite(amount)) return String(amount).replace("Infinity", "inf");
  const [digits = "", exponent = "0"] = Math.abs(amount).toExponential().replace(".", "").split("e");
  const point = Number(exponent) + 1;
  const size =
    point <= 0
      ? `0.${"0".repeat(-point)}${digits}`
      : digits.slice(0, point).padEnd(point, "0") + (digits.length > point ? `.${digits.slice(point)}` : "");
  return amount < 0 || Object.is(amount, -0) ? `-${size}` : size;
}

const isUnsigned = (text: string): boolean => /^\+?\d{1,40}$/.test(text) && BigInt(text) < 2n ** 64n;

/** dora tries each string as an integer and then as a float, and passes on what it prints. */
function coerce(text: string, dora: Dora): string {
  if (!dora.has("signedAndFloatEnv")) return isUnsigned(text) ? String(BigInt(text)) : text;
  if (/^[-+]?\d{1,40}$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text)) return String(BigInt(text));
  if (/^[-+]?inf(inity)?$/i.test(text)) return text.startsWith("-") ? "-inf" : "inf";
  if (/^[-+]?nan$/i.test(text)) return "NaN";
  return /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i.test(text) ? printFloat(Number(text)) : text;
}

function received(value: Scalar, dora: Dora): string {
  const type = scalarType(value);
  if (type === "null") return "";
  if (type === "boolean") return value.text.toLowerCase();
  if (type === "string" || /^[-+]?\d+$/.test(value.text)) return coerce(value.text, dora);
  return printFloat(numberOf(value) ?? Number.NaN);
}

function checkExpression(value: Scalar, name: string, site: Site): void {
  const used = Array.from(value.text.matchAll(VARIABLE), ([, braced, bare]) => braced ?? bare);
  for (const variable of new Set(used)) {
    if (variable === undefined || variable.includes(":-") || site.variable(variable) !== undefined) continue;
    note(site, "ENV_UNSET", {
      at: value,
      detail: `${quoted(name)} needs ${quoted(`$${variable}`)}, which is not set here; without it dora refuses the whole file`,
      hint: `Set it where dora is started, or give a default: ${quoted(`\${${variable}:-value}`)}. If a file sets it at launch, name that with ${site.commands.option("--dotenv")}. Another key of \`env\` does not count.`,
    });
  }
}

function checkNumber(value: Scalar, name: string, site: Site): void {
  const isTaken = scalarType(value) === "boolean" || (scalarType(value) === "integer" && !value.text.startsWith("-"));
  if (isTaken) return;
  site.notes.preferences.add(BEHAVIOURS.signedAndFloatEnv);
  if (site.dora.has("signedAndFloatEnv")) return;
  const detail = `${site.dora.name} takes no negative number and no fraction in \`env\`, so it refuses ${quoted(name)}`;
  refuse(site, value, detail, "Put the number in quotes.", {
    isForOtherDora: true,
    isIndependent: true,
    remedies: () => [certain(`quote ${quoted(value.text)}`, [replace(value, `"${value.text}"`)])],
  });
}

function isDropped(name: string, dora: Dora): boolean {
  return (
    (dora.has("dropsLoaderVariables") && LOADER_NAME.test(name)) ||
    (dora.has("dropsOwnVariables") && OWN_OR_MALFORMED_NAME.test(name))
  );
}

const envValue: Shape = (value, name, site) => {
  if (value.kind === "mapping" && value.entries[0]?.key.text === "__dora_env") {
    const hint = "Write the value as `${NAME}`, which dora expands when it reads the file.";
    refuse(site, value, "dora's documentation shows `__dora_env`, but dora cannot read it", hint);
  } else if (value.kind !== "scalar" || isNull(value)) wrongType(value, name, site, "text, a number or a boolean");
  else if (value.text.includes("$")) checkExpression(value, name, site);
  else if (scalarType(value) !== "string") checkNumber(value, name, site);
  else if (coerce(value.text, site.dora) !== value.text) {
    const seen = quoted(coerce(value.text, site.dora));
    note(site, "ENV_ALTERED", {
      at: value,
      detail: `the node receives ${quoted(name)} as ${seen}, not ${quoted(value.text)}: dora reads even quoted text as a number`,
      hint: `If the spelling matters, pass it in \`args\`, or add a letter that the node strips. If not, write ${seen}.`,
    });
  }
};

const envName: Shape = (key, _name, site) => {
  if (key.kind !== "scalar" || !isDropped(key.text, site.dora)) return;
  note(site, "ENV_ALTERED", {
    at: key,
    detail: `${site.dora.name} drops the variable ${quoted(key.text)} when it starts the node`,
    hint: "Set it in a script that starts the node, or use a name that dora passes on.",
  });
};

export const env: Shape = optional(mapOf(envValue, envName, "a mapping of names to values"));

export function readEnv(tree: Tree | undefined, dora: Dora, nameOf = (key: string): string => key): EnvLayer {
  const layer = new Map<string, EnvValue>();
  for (const { key, value } of entriesMeant(tree)) {
    const text = value.kind === "scalar" ? received(value, dora) : "";
    layer.set(nameOf(key.text), { key, value, text, isExpression: text.includes("$") });
  }
  return layer;
}

export const valuesIn = (layers: readonly EnvLayer[]): EnvValue[] => layers.flatMap((layer) => [...layer.values()]);

/** As a message shows it. A list or a mapping has no text. */
export function shownValue({ value, text }: EnvValue): string {
  return value.kind === "scalar" ? quoted(text) : describe(value);
}

export function isTruthy(value: EnvValue | undefined): boolean {
  return /^(1|true|yes)$/i.test(value?.text.trim() ?? "");
}
