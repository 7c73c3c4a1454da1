import { type Name, shown } from "../../../code/names";
import type { RelatedPlace } from "../../../findings/rule";
import { names, quoted } from "../../../findings/wording";
import type { Unused } from "../../code/ports";

const MOST_PLACES = 3;

export function listed(all: readonly Name[]): string {
  const texts = all.map(({ text }) => shown(text));
  return names(texts, "and", 8);
}

/** The names that may be meant, the likeliest first. */
export function placesOf({ near, spare, names: all }: Unused, verb: string): RelatedPlace[] {
  const best = [near, spare, all].find((each) => each.length > 0) ?? [];
  return best.slice(0, MOST_PLACES).map((name) => ({
    message: `the code ${near.includes(name) && !all.some(({ at }) => at === name.at) ? "has" : verb} ${quoted(shown(name.text))}`,
    at: name.at,
  }));
}
