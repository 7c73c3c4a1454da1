// Tests versions against a range, as Cargo and pip do.
import { rangeOf } from "../dora/hub-reference";

export type Ecosystem = "cargo" | "python";

const LONGEST_SPECIFIER = 200;

/** Nothing for a specifier that its tool would refuse. */
export function testFor(specifier: string, ecosystem: Ecosystem): ((version: string) => boolean) | undefined {
  if (specifier === "") return () => true;
  if (specifier.length > LONGEST_SPECIFIER) return undefined;
  if (ecosystem === "cargo") {
    const range = rangeOf(specifier);
    const satisfies = require("semver/functions/satisfies") as typeof import("semver/functions/satisfies");
    return range === undefined ? undefined : (version) => satisfies(version, range);
  }
  const pep440 = require("@renovatebot/pep440") as typeof import("@renovatebot/pep440");
  if (!pep440.validRange(specifier)) return undefined;
  return (version) => {
    const normal = pep440.clean(version);
    return normal !== null && pep440.satisfies(normal, specifier, { prereleases: true });
  };
}
