// PEP 440 ranges, with an answer only where both texts can be read.
import { satisfies, valid, validRange } from "@renovatebot/pep440";

/** pip keeps a pre-release that is installed already. */
export function isOutside(version: string, range: string): boolean {
  return (
    range !== "" && validRange(range) && valid(version) !== null && !satisfies(version, range, { prereleases: true })
  );
}

/** Whether some version is in the range. If one is, one lies at a bound or just above it. */
export function isSatisfiable(range: string): boolean {
  const bounds = range.match(/\d[\w.!+]*\w|\d/g) ?? [];
  return (
    validRange(range) &&
    ["0.0.1", ...bounds, ...bounds.map((bound) => `${bound}.0.0.1`)].some(
      (each) => valid(each) && !isOutside(each, range),
    )
  );
}
