// PEP 440 ranges and PEP 508 markers, with an answer only where the texts can be read.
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

const COMPARISON = /^\(*\s*(\w+)\s*([<>]=?|[=!~]=)\s*(["'])([\w.*]+)\3\s*\)*$/;
const SYSTEMS: Readonly<Record<string, string>> = { linux: "Linux", darwin: "Darwin", win32: "Windows" };

function holds(comparison: string, python: string, platform: string): boolean {
  const [, name, operator, , value] = COMPARISON.exec(comparison.trim()) ?? [];
  if (name === "python_version" || name === "python_full_version") {
    const [range, version] = [`${operator}${value}`, name === "python_version" ? python.replace(/\.\d+$/, "") : python];
    return validRange(range) && satisfies(version, range);
  }
  const actual = name === "sys_platform" ? platform : name === "platform_system" ? SYSTEMS[platform] : undefined;
  return actual !== undefined && operator === (actual === value ? "==" : "!=");
}

/**
 * As far as the platform and the version of Python decide it. False where it is not known, as for `extra`, the
 * processor, or `and` and `or` mixed with brackets.
 */
export function isMarkerTrue(marker: string, python: string, platform: string): boolean {
  if (marker.includes("(") && /\bor\b/.test(marker) && /\band\b/.test(marker)) return false;
  return marker.split(/\bor\b/).some((all) => all.split(/\band\b/).every((each) => holds(each, python, platform)));
}
