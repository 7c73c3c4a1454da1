// PEP 508 environment markers, as far as the platform and the version of Python decide them.
import { satisfies, validRange } from "@renovatebot/pep440";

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

/** False where it is not known, as for `extra`, the processor, or `and` and `or` mixed with brackets. */
export function isMarkerTrue(marker: string, python: string, platform: string): boolean {
  if (marker.includes("(") && /\bor\b/.test(marker) && /\band\b/.test(marker)) return false;
  return marker.split(/\bor\b/).some((all) => all.split(/\band\b/).every((each) => holds(each, python, platform)));
}
