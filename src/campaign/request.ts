// The providers and the workers that a run asks for: by flag, else in the file, else by default.
import { groupBy } from "../graph/digraph";
import type { Entry } from "../source/tree";
import { entriesOf, numberOf, type Tree } from "../source/tree";
import { isString, type Slot, slot } from "./fields";
import type { Campaign, CampaignNode, CampaignSetting } from "./model";

/** Text only when it is not a number. */
export type Workers = number | string;

export interface ProviderUse {
  /** Trimmed and in lower case. A value that is not a string is given as it is written. */
  readonly name: string;
  /** The nodes that call it, in the order of the file. */
  readonly nodes: readonly CampaignNode[];
  readonly workers: Workers;
  /** Nothing when the provider is unknown. */
  readonly ceiling: number | undefined;
  /** Each `provider` field that names it. A flag or the default has none. */
  readonly namedAt: readonly Slot[];
  /** Where the file sets its workers. */
  readonly workersAt: Tree | undefined;
}

/** One entry of a `workers` object. */
type WorkersEntry = Entry & { readonly provider: string };

const LONGEST_ECHO = 80;

const normalized = (name: string): string => name.trim().toLowerCase();

function asWritten({ file, start, end }: Tree): string {
  return file.text.slice(start, Math.min(end, start + LONGEST_ECHO));
}

function providerIn(value: Tree): string {
  return isString(value) ? normalized(value.text) : asWritten(value);
}

function parseWorkers(asked: Workers): Workers {
  const isNumber = typeof asked === "number" || /^-?\d+$/.test(String(asked).trim());
  return isNumber && Number.isFinite(Number(asked)) ? Number(asked) : String(asked);
}

export function workersIn(value: Tree): Workers {
  return parseWorkers(numberOf(value) ?? (isString(value) ? value.text.trim() : asWritten(value)));
}

export function isWorkerCount(workers: Workers): workers is number {
  return typeof workers === "number" && Number.isInteger(workers) && workers >= 1;
}

/** A field of the campaign, unless a flag takes its place. */
function written(tree: Tree | undefined, setting: CampaignSetting, name: "provider" | "workers"): Slot | undefined {
  const found = tree && setting[name] === undefined ? slot(tree, name) : undefined;
  return found?.value ? found : undefined;
}

export function workersEntries(tree: Tree | undefined, setting: CampaignSetting): WorkersEntry[] {
  const entries = entriesOf(written(tree, setting, "workers")?.value);
  return entries.map((entry) => ({ provider: normalized(entry.key.text), ...entry }));
}

/** What is asked of each provider, before a single number is cut to the count of a provider's nodes. */
function workersAsked(tree: Tree | undefined, setting: CampaignSetting) {
  const value = written(tree, setting, "workers")?.value;
  const entries = new Map(workersEntries(tree, setting).map((entry) => [entry.provider, entry.value]));
  const isShared = value?.kind !== "mapping";
  return (provider: string): { workers: Workers; workersAt: Tree | undefined; isShared: boolean } => {
    const workersAt = isShared ? value : entries.get(provider);
    return { workers: workersAt ? workersIn(workersAt) : parseWorkers(setting.workers ?? 1), workersAt, isShared };
  };
}

/** The campaign's own provider, and the workers that are asked of it. */
export function requestOf(tree: Tree | undefined, setting: CampaignSetting): { provider: string; workers: Workers } {
  const value = written(tree, setting, "provider")?.value;
  const provider = value ? providerIn(value) : normalized(String(setting.provider ?? setting.policy.default_provider));
  return { provider, workers: workersAsked(tree, setting)(provider).workers };
}

/** Each provider in use. The campaign's own is first, even when every node names another. */
export function providersOf({ tree, nodes, setting }: Campaign): ProviderUse[] {
  const own = requestOf(tree, setting).provider;
  const asked = workersAsked(tree, setting);
  const ceilings = new Map(Object.entries(setting.policy.providers));
  const calls = groupBy(
    nodes.map((node) => ({ node, field: slot(node.tree, "provider") })),
    ({ field }) => (field.value ? providerIn(field.value) : own),
  );
  return [...new Set([own, ...calls.keys()])].map((name) => {
    const callers = calls.get(name) ?? [];
    const { workers, workersAt, isShared } = asked(name);
    const ofCampaign = name === own ? written(tree, setting, "provider") : undefined;
    const fields = [ofCampaign, ...callers.map(({ field }) => field)];
    return {
      name,
      nodes: callers.map(({ node }) => node),
      workers: name !== own && isShared && isWorkerCount(workers) ? Math.min(workers, callers.length) : workers,
      ceiling: ceilings.get(name),
      namedAt: fields.filter((field): field is Slot => field?.value !== undefined),
      workersAt,
    };
  });
}
