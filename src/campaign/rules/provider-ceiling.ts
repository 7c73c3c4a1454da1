import { nearNames } from "../../findings/near-names";
import { respelling } from "../../findings/respelling";
import type { Remedy } from "../../findings/rule";
import { count, quoted } from "../../findings/wording";
import { rewrite, setFields } from "../../source/restyle";
import { placeOf } from "../fields";
import type { Campaign } from "../model";
import { isWorkerCount, type ProviderUse, providersOf, workersEntries, workersIn } from "../request";
import type { CampaignRule, Outcome, TargetFault } from "../rule";
import { examples } from "../rule-examples";

export const providerCeiling: CampaignRule = {
  code: "VR005",
  severity: "error",
  summary: "A provider is unknown, or is asked for more workers than it takes",
  why: "A provider throttles or refuses a fan-out above its ceiling, after the first calls are paid for.",
  remedy: "Ask for 1 to the ceiling: by default 8 for chatgpt, 2 for claude, 3 for gemini and 4 for local.",
  examples: examples('"workers": 2', '"workers": 12'),
  *check(campaign) {
    const ceilings = new Map(Object.entries(campaign.setting.policy.providers));
    const uses = providersOf(campaign);
    for (const use of uses) {
      const isOwn = use === uses[0];
      const { name, ceiling } = use;
      yield [name, ceiling ? withinCeiling(campaign, use, ceiling, isOwn) : unknown(campaign, use, ceilings, isOwn)];
    }
    yield* badWorkersEntries(campaign, new Set(uses.map(({ name }) => name)), ceilings);
  },
};

type Ceilings = ReadonlyMap<string, number>;

const listed = (ceilings: Ceilings): string =>
  Array.from(ceilings, ([name, most]) => `${quoted(name)} ${most}`).join(", ");

function unknown({ tree, setting }: Campaign, use: ProviderUse, ceilings: Ceilings, isOwn: boolean): TargetFault {
  const { name, workers, namedAt, nodes, workersAt } = use;
  const isFlag = isOwn && setting.provider !== undefined;
  const asked = `${workersAt ? "`workers`" : "`--workers`"} is ${quoted(String(workers))}`;
  const alsoWorkers = isOwn && !isWorkerCount(workers) ? `${asked}, which is not a whole number from 1, and ` : "";
  const caller = isOwn ? "" : ` of ${quoted(nodes[0]?.name ?? "")}`;
  const rename = (meant: string): Remedy => ({
    title: `set \`provider\` to ${quoted(meant)}`,
    edits: [
      ...namedAt.flatMap(({ owner }) => (owner ? setFields(owner, [["provider", meant]]) : [])),
      ...workersEntries(tree, setting).flatMap(({ provider, key }) => (provider === name ? [rewrite(key, meant)] : [])),
    ],
    evidence: "declared",
  });
  return {
    at: (isFlag ? undefined : namedAt[0]?.at) ?? tree.file.top,
    detail: `${alsoWorkers}the provider ${quoted(name)}${caller} is unknown`,
    hint: `Set ${isFlag ? "`--provider`" : "`provider`"} to one of these, within its ceiling of workers: ${listed(ceilings)}.`,
    near: () => nearNames(name, ceilings),
    remedies: () => (isFlag ? [] : nearNames(name, ceilings).map(rename)),
  };
}

function withinCeiling(campaign: Campaign, use: ProviderUse, ceiling: number, isOwn: boolean): string | TargetFault {
  const { name, workers, workersAt, nodes } = use;
  if (isWorkerCount(workers) && workers <= ceiling)
    return `the request for ${workers} is within the ceiling of ${ceiling}`;
  const { tree, setting } = campaign;
  const at = workersAt ? placeOf(workersAt) : tree.file.top;
  const isEntry = workersEntries(tree, setting).length > 0;
  const field = quoted(isEntry ? `workers.${name}` : workersAt ? "workers" : "--workers");
  if (isOwn || isEntry || !isWorkerCount(workers)) {
    return {
      at,
      detail: `${field} is ${quoted(String(workers))}, but ${quoted(name)} takes a whole number from 1 to its ceiling of ${ceiling}`,
      hint: `Ask for 1 to ${ceiling} workers. That limits how many nodes run at once, not how many there are.`,
    };
  }
  const inFile = workersAt ? "" : ", in the file and without the flag";
  return {
    at,
    detail: `${quoted(name)} has ${count(nodes.length, "node")} and ${field} lets ${workers} of them run at once, but its ceiling is ${ceiling}`,
    hint: `Ask for at most ${ceiling} workers, or make \`workers\` an object with a number for each provider${inFile}, such as \`${JSON.stringify({ [name]: ceiling })}\`. A provider that it leaves out has 1.`,
    related: use.namedAt.slice(0, 8).map((field) => ({ message: `calls ${quoted(name)}`, at: field.at })),
  };
}

/** Entries of a `workers` object that would be dropped silently. A valid one for a provider not in use does no harm. */
function* badWorkersEntries(campaign: Campaign, inUse: ReadonlySet<string>, ceilings: Ceilings): Iterable<Outcome> {
  const seen = new Map<string, string>();
  for (const { provider, key, value } of workersEntries(campaign.tree, campaign.setting)) {
    const earlier = seen.get(provider);
    seen.set(provider, key.text);
    if (earlier !== undefined) {
      const detail = `\`workers\` names ${quoted(provider)} twice, as ${quoted(earlier)} and as ${quoted(key.text)}`;
      yield [provider, { at: key, detail, hint: "Keep one of the two." }];
    } else if (!inUse.has(provider) && !ceilings.has(provider)) {
      const fault: TargetFault = {
        at: key,
        detail: `\`workers\` has a key ${quoted(key.text)}, which is not a known provider`,
        hint: `Give \`workers\` one number, or a number for each provider, within its ceiling: ${listed(ceilings)}.`,
        near: () => nearNames(provider, ceilings),
        remedies: () => nearNames(provider, ceilings).map((meant) => respelling(key, meant, "declared")),
      };
      yield [provider, fault];
    } else if (!inUse.has(provider) && !isWorkerCount(workersIn(value))) {
      const detail = `${quoted(`workers.${provider}`)} is ${quoted(String(workersIn(value)))}, which is not a whole number from 1`;
      yield [provider, { at: placeOf(value), detail, hint: "Remove the entry: no node calls this provider." }];
    }
  }
}
