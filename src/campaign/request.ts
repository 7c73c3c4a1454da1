// The provider and the workers that a run asks for: by flag, else in the file, else by default.
import { numberOf, type Tree } from "../source/tree";
import { type CampaignSetting, type Slot, slot } from "./model";

export interface Request {
  /** Trimmed and in lower case. A value that is no string is given as it is written. */
  readonly provider: string;
  /** Text only when it is no number. */
  readonly workers: number | string;
  /** Where the file has the last word. */
  readonly providerSlot: Slot | undefined;
  readonly workersSlot: Slot | undefined;
}

const LONGEST_ECHO = 80;

function asWritten({ value }: Slot): string {
  return value?.file.text.slice(value.start, Math.min(value.end, value.start + LONGEST_ECHO)) ?? "";
}

export function requestOf(tree: Tree | undefined, setting: CampaignSetting): Request {
  const written = (name: "provider" | "workers"): Slot | undefined => {
    const found = tree && setting[name] === undefined ? slot(tree, name) : undefined;
    return found?.value ? found : undefined;
  };
  const [providerSlot, workersSlot] = [written("provider"), written("workers")];
  const named = providerSlot?.text ?? String(setting.provider ?? setting.policy.default_provider);
  const provider =
    providerSlot && providerSlot.text === undefined ? asWritten(providerSlot) : named.trim().toLowerCase();
  const asked = workersSlot
    ? (numberOf(workersSlot.value) ?? workersSlot.text ?? asWritten(workersSlot))
    : (setting.workers ?? 1);
  const isNumber =
    Number.isFinite(Number(asked)) && (typeof asked === "number" || /^-?\d+$/.test(String(asked).trim()));
  return { provider, workers: isNumber ? Number(asked) : String(asked), providerSlot, workersSlot };
}
