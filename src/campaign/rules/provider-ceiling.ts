import { nearNames } from "../../findings/near-names";
import { quoted } from "../../findings/wording";
import { requestOf } from "../request";
import { type CampaignRule, setting } from "../rule";
import { examples } from "../rule-examples";

export const providerCeiling: CampaignRule = {
  code: "VR005",
  severity: "error",
  summary: "The provider is unknown, or is asked for more workers than it takes",
  why: "A provider throttles or refuses a fan-out above its ceiling, after the first calls are paid for.",
  remedy: "Ask for 1 to the ceiling: by default 8 for chatgpt, 2 for claude, 3 for gemini and 4 for local.",
  examples: examples('"workers": 2', '"workers": 12'),
  *check(campaign) {
    const { tree } = campaign;
    const { provider, workers, providerSlot, workersSlot } = requestOf(tree, campaign.setting);
    const ceilings = new Map(Object.entries(campaign.setting.policy.providers));
    const ceiling = ceilings.get(provider);
    const isWhole = typeof workers === "number" && Number.isInteger(workers) && workers >= 1;
    const asked = `${workersSlot ? "`workers`" : "`--workers`"} is ${quoted(String(workers))}`;
    if (ceiling === undefined) {
      const fault = {
        at: providerSlot?.at ?? tree.file.top,
        detail: `${isWhole ? "" : `${asked}, which is no whole number from 1, and `}the provider ${quoted(provider)} is unknown`,
        hint: `Set ${providerSlot ? "`provider`" : "`--provider`"} to one of these, within its ceiling of workers: ${Array.from(ceilings, ([name, most]) => `${quoted(name)} ${most}`).join(", ")}.`,
        near: () => nearNames(provider, ceilings),
        remedies: () =>
          nearNames(provider, ceilings).flatMap((name) => (providerSlot ? setting(providerSlot, name) : [])),
      };
      yield [provider, fault];
    } else if (!isWhole || workers > ceiling) {
      const detail = `${asked}, but ${quoted(provider)} takes a whole number from 1 to its ceiling of ${ceiling}`;
      const hint = `Ask for 1 to ${ceiling} workers. That limits how many nodes run at once, not how many there are.`;
      yield [provider, { at: workersSlot?.at ?? tree.file.top, detail, hint }];
    } else yield [provider, `the request for ${workers} is within the ceiling of ${ceiling}`];
  },
};
