import * as v from "valibot";
import { namedDora, VERSION_HINT } from "../dataflow/dora/dora";
import { lookUp } from "../dataflow/policy";
import { nearNames } from "../findings/near-names";
import { names, quoted } from "../findings/wording";
import { locate, type SourceFile, type Span, Unreadable } from "../source/file";
import type { Files } from "../source/files";
import { parseToml, placeOfKey } from "../source/toml";
import { UsageError } from "../source/usage-error";
import { type Config, DEFAULT_CONFIG } from "./config";
import { configSchema } from "./config-schema";
import { mistakeIn } from "./patterns";

type Table = Readonly<Record<string, unknown>>;
type Problem = [path: string[], message: string];

/** This loads every rule, so it is asked only of a config that names a warning. */
const knownWarnings = (): readonly string[] => (require("./warnings") as typeof import("./warnings")).WARNINGS;

const isTable = (value: unknown): value is Table =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);

function merged(defaults: unknown, written: unknown): unknown {
  if (!isTable(defaults) || !isTable(written)) return written;
  const entries = Object.entries(written).map(([key, value]) => [key, merged(lookUp(defaults, key), value)]);
  return { ...defaults, ...Object.fromEntries(entries) };
}

/** valibot takes a list or a date for a table that sets nothing. */
function* nonTables(defaults: unknown, written: unknown, path: string[]): Iterable<Problem> {
  if (!isTable(defaults)) return;
  if (!isTable(written)) yield [path, `${quoted(path.join("."))} must be a table`];
  else
    for (const [key, value] of Object.entries(written)) yield* nonTables(lookUp(defaults, key), value, [...path, key]);
}

function suggestion(written: string, known: readonly string[]): string {
  const near = nearNames(written, known);
  return near.length > 0 ? `did you mean ${names(near, "or")}?` : `choose from ${names(known, "and", 30)}`;
}

function overrideProblem([, index, key]: string[], expected: string | null, message: string): string {
  if (index === undefined || key === undefined) return "write each override as a table under `[[override]]`";
  if (key === "paths") return 'an override needs `paths`, a list of patterns such as `["old/"]`';
  if (expected !== "never") return `${quoted(key)} of an override is not valid: ${message}`;
  const remedy = Object.hasOwn(DEFAULT_CONFIG, key)
    ? "move it above the first `[[override]]`"
    : suggestion(key, ["paths", "dora", "embodiment", "ignore_warnings", "dotenv", "deny_unchecked"]);
  return `unknown key ${quoted(key)} in an override; ${remedy}`;
}

function problemIn({ path, expected, message, input }: v.BaseIssue<unknown>): Problem {
  const keys = path?.map(({ key }) => String(key)) ?? [];
  if (keys.at(-2) === "ignore_warnings" && typeof input === "string") {
    const others = suggestion(input, knownWarnings());
    return [keys, `${quoted(input)} is no warning, and no error can be turned off; ${others}`];
  }
  if (keys[0] === "override") return [keys, overrideProblem(keys, expected, message)];
  if (expected !== "never") return [keys, `${quoted(keys.join("."))} is not valid: ${message}`];
  const owner = keys
    .slice(0, -1)
    .reduce<unknown>((table, key) => (isTable(table) ? lookUp(table, key) : undefined), DEFAULT_CONFIG);
  const home = (["dataflow", "campaign"] as const).find(
    (table) => keys.length === 1 && Object.hasOwn(DEFAULT_CONFIG[table], keys.join()),
  );
  if (home) return [keys, `unknown key ${quoted(keys.join())}; it belongs under \`[${home}]\``];
  const known = Object.keys(isTable(owner) ? owner : { forbids: [], remedy: "" });
  return [keys, `unknown key ${quoted(keys.join("."))}; ${suggestion(keys.at(-1) ?? "", known)}`];
}

function* contradictions({ dataflow, campaign }: Config): Iterable<Problem> {
  for (const rung of [dataflow.default_rung, ...Object.values(dataflow.scenes).flat()]) {
    if (!lookUp(dataflow.rungs, rung)) yield [["dataflow"], `the rung ${quoted(rung)} is not in \`dataflow.rungs\``];
  }
  if (!lookUp(campaign.providers, campaign.default_provider)) {
    yield [["campaign", "default_provider"], "the default provider is not in `campaign.providers`"];
  }
}

function* patternProblems({ exclude, override }: Config): Iterable<Problem> {
  const lists = override.map(({ paths }, index) => ({ patterns: paths, keys: ["override", String(index), "paths"] }));
  for (const { patterns, keys } of [{ patterns: exclude, keys: ["exclude"] }, ...lists]) {
    for (const pattern of patterns) {
      const mistake = mistakeIn(pattern);
      if (mistake)
        yield [keys, `the pattern ${quoted(pattern)} in ${quoted(keys.at(-1) ?? "")} is not valid: ${mistake}`];
    }
  }
}

function* versionProblems({ dora, override }: Config): Iterable<Problem> {
  const versions = override.map((each, index) => ({ version: each.dora, keys: ["override", String(index), "dora"] }));
  for (const { version, keys } of [{ version: dora, keys: ["dora"] }, ...versions]) {
    if (version === undefined || namedDora(version, "config")) continue;
    yield [keys, `${quoted(String(version))} is not a known version of dora. ${VERSION_HINT}`];
  }
}

/** Each `[[override]]` is written with the same key, so the search for the third one passes that key three times. */
function placeOf(file: SourceFile, keys: string[]): Span {
  const [first, index, ...rest] = keys;
  if (first !== "override" || index === undefined) return placeOfKey(file, keys);
  return placeOfKey(file, [...Array.from({ length: Number(index) + 1 }, () => first), ...rest]);
}

function placed(at: Span, message: string): string {
  const { file, line, column } = locate(at);
  return `${file}:${line}:${column}: ${message}`;
}

export function loadConfig(path: string, files: Files): Config {
  const file = files.read(path);
  if (file instanceof Unreadable) throw new UsageError(placed(file.at, `${file.detail}. ${file.hint}`));
  const written = parseToml(file);
  if (written instanceof Unreadable) throw new UsageError(placed(written.at, written.detail));
  const parsed = v.safeParse(configSchema(file.text.includes("ignore_warnings") ? knownWarnings() : []), written);
  const config = merged(DEFAULT_CONFIG, parsed.output) as Config;
  const problems = parsed.success
    ? [
        ...nonTables(DEFAULT_CONFIG, written, []),
        ...contradictions(config),
        ...patternProblems(config),
        ...versionProblems(config),
      ]
    : parsed.issues.map(problemIn);
  if (problems.length > 0)
    throw new UsageError(problems.map(([keys, message]) => placed(placeOf(file, keys), message)).join("\n"));
  return config;
}
