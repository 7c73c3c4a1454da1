// The one setting of graphvet.toml that would help a run over many graphs most.
import { dirname, join } from "node:path";
import { count, quoted } from "../findings/wording";
import { groupBy, groupByEach } from "../graph/digraph";
import type { Host } from "../host/host";
import { isInside, nameFrom } from "../source/files";
import { CONFIG_NAME } from "../workspace/root";
import type { Colors } from "./colors";
import type { GraphOutcome } from "./outcome";
import { printable } from "./printable";

interface Graph extends GraphOutcome {
  /** From the config's folder. */
  readonly relativePath: string;
}

interface Tip {
  /** How many failing graphs it is about. */
  readonly weight: number;
  readonly reason: string;
  readonly lines: readonly string[];
}

const FEWEST_GRAPHS = 2;
const MOST_PATTERNS = 8;
const FEWEST_WARNINGS = 10;
const OLDER_DORA = 'dora = 0  # or better, the exact version, such as "0.3.13"';
const TEST_FOLDER = /(^|\/)(tests?|test[-_]?data|fixtures)\//;

const tomlList = (texts: readonly string[]): string => `[${texts.map((text) => JSON.stringify(text)).join(", ")}]`;
const commonest = <T>(groups: Map<string, T[]>): [string, T[]] =>
  [...groups].reduce((most, each) => (each[1].length > most[1].length ? each : most), ["", []]);

/** The line for a list of the config, with what it already has for all graphs. */
function listWith(
  key: "exclude" | "allow_fields" | "ignore_warnings",
  more: string[],
  graphs: readonly Graph[],
): string {
  const kept = graphs[0]?.config[key].filter((item) => graphs.every(({ config }) => config[key].includes(item))) ?? [];
  return `${key} = ${tomlList([...kept, ...more])}`;
}

/** `a/` and `a/b/` for `a/b/c.yml`. */
const foldersOf = (relativePath: string): string[] =>
  Array.from(relativePath.matchAll(/\//g), ({ index }) => relativePath.slice(0, index + 1));

/** A pattern that matches this path alone. */
const literal = (relativePath: string): string =>
  (/\/./.test(relativePath) && !/^[#!]/.test(relativePath) ? "" : "/") + relativePath.replace(/[*?[{]/g, "\\$&");

/** Few patterns that match all of `chosen`: for each graph, the nearest folder where those are most of the graphs. */
function patternsFor(chosen: readonly Graph[], all: readonly Graph[]): string[] {
  const byFolder = (graphs: readonly Graph[]) => groupByEach(graphs, ({ relativePath }) => foldersOf(relativePath));
  const [inChosen, inAll] = [byFolder(chosen), byFolder(all)];
  const size = (groups: Map<string, Graph[]>, folder: string): number => groups.get(folder)?.length ?? 0;
  const relativePaths = chosen.map(({ relativePath }) => {
    const folders = foldersOf(relativePath).filter((folder) => 2 * size(inChosen, folder) > size(inAll, folder));
    const most = size(inChosen, folders[0] ?? "");
    return folders.findLast((folder) => size(inChosen, folder) === most) ?? relativePath;
  });
  return [...new Set(relativePaths)].map(literal);
}

function olderDora(graphs: readonly Graph[]): Tip {
  const old = graphs.filter(({ isForOlderDora }) => isForOlderDora);
  const paths = patternsFor(old, graphs);
  const isMostlyOld = paths.length > MOST_PATTERNS && 2 * old.length > graphs.length;
  return {
    weight: old.length,
    reason: `${count(old.length, "file")} are written for an older dora. Unless you port them, set its version for them`,
    lines: isMostlyOld ? [OLDER_DORA] : ["[[override]]", `paths = ${tomlList(paths)}`, OLDER_DORA],
  };
}

function testCases(graphs: readonly Graph[]): Tip {
  const testFolder = ({ relativePath }: Graph): string =>
    foldersOf(relativePath).find((folder) => TEST_FOLDER.test(folder)) ?? "";
  const failing = graphs.filter((graph) => !graph.ok && testFolder(graph));
  const patterns = [...groupBy(failing, testFolder).values()].map((same) => {
    const holdsAll = (folder: string): boolean => same.every(({ relativePath }) => relativePath.startsWith(folder));
    return literal(foldersOf(same[0].relativePath).findLast(holdsAll) ?? "");
  });
  return {
    weight: failing.length,
    reason: `${count(failing.length, "failing file")} lie in test folders. If they are broken on purpose, leave them out`,
    lines: [listWith("exclude", patterns, graphs)],
  };
}

function newerField(graphs: readonly Graph[]): Tip {
  const fields = graphs.flatMap(({ unknownFields }) => unknownFields);
  const [field, uses] = commonest(groupBy(fields, (each) => each));
  return {
    weight: uses.length,
    reason: `${count(uses.length, "file")} use ${quoted(field)}. If it is a field of a newer dora, allow it`,
    lines: [listWith("allow_fields", [field], graphs)],
  };
}

function commonWarning(graphs: readonly Graph[]): Tip | undefined {
  const warnings = graphs.flatMap(({ findings }) => findings.filter(({ severity }) => severity === "warning"));
  const [code, same] = commonest(groupBy(warnings, (warning) => warning.code));
  if (same.length < FEWEST_WARNINGS || 2 * same.length < warnings.length) return undefined;
  return {
    weight: 0,
    reason: `${same.length} of the warnings are ${code}. If you have read them and expect them, turn it off`,
    lines: [listWith("ignore_warnings", [code], graphs)],
  };
}

export function formatTip(outcomes: readonly GraphOutcome[], host: Host, colors: Colors): string {
  const configs = new Set(outcomes.map(({ configPath }) => configPath ?? join(host.cwd, CONFIG_NAME)));
  const [config] = configs;
  if (!config || configs.size > 1) return "";
  const folder = dirname(config);
  const graphs = outcomes
    .filter(({ path }) => isInside(folder, path))
    .map((outcome) => ({ ...outcome, relativePath: nameFrom(folder, outcome.path) }));
  const [best] = [olderDora, testCases, newerField].map((tip) => tip(graphs)).sort((a, b) => b.weight - a.weight);
  const tip = best && best.weight >= FEWEST_GRAPHS ? best : graphs.every(({ ok }) => ok) && commonWarning(graphs);
  if (!tip) return "";
  const lines = [`${tip.reason} in ${host.nameOf(config)}:`, ...tip.lines.map((line) => `    ${line}`)];
  return `${colors.bold("tip:")} ${lines.map(printable).join("\n")}\n`;
}
