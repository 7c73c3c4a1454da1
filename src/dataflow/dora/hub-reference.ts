// `[namespace/]name[@requirement]`, where the requirement follows Cargo's rules and not npm's.
import { textLike } from "./shapes";

export interface HubReference {
  readonly namespace: string;
  readonly name: string;
  /** As written. */
  readonly requirement: string;
  /** The same, as the `semver` package spells it. */
  readonly range: string;
}

const OFFICIAL_NAMESPACE = "dora-rs";
const MAX_COMPARATORS = 32;
const KEY_PART = /^[\w-][\w.-]{0,63}$/;
const NUMBER = "(?:0|[1-9]\\d{0,18})";
const LABEL = `(?:${NUMBER}|\\d*[a-zA-Z-][\\da-zA-Z-]*)`;
const SUFFIX = `(?:-${LABEL}(?:\\.${LABEL})*)?(?:\\+[\\da-zA-Z-]+(?:\\.[\\da-zA-Z-]+)*)?`;
const COMPARATOR = new RegExp(
  `^([=~^]|[<>]=?)? *(${NUMBER}(?:\\.${NUMBER}(?:\\.${NUMBER}${SUFFIX})?)?|${NUMBER}(?:\\.${NUMBER}|\\.[*xX])?(\\.[*xX]))$`,
);

/** None when Cargo would refuse the requirement. */
export function rangeOf(requirement: string): string | undefined {
  if (/^ *[*xX] *$/.test(requirement)) return "*";
  const comparators = requirement.split(",").map((text) => (text.length < 256 ? COMPARATOR.exec(text.trim()) : null));
  if (comparators.length > MAX_COMPARATORS || comparators.includes(null)) return undefined;
  // A bare version is a caret range to Cargo, and an exact version to npm.
  return comparators.map((match) => `${match?.[1] ?? (match?.[3] ? "" : "^")}${match?.[2]}`).join(" ");
}

export function parseHubReference(text: string): HubReference | undefined {
  const at = text.indexOf("@");
  const requirement = at < 0 ? "*" : text.slice(at + 1).trim();
  const parts = (at < 0 ? text : text.slice(0, at)).trim().split("/");
  const range = rangeOf(requirement);
  if (range === undefined || parts.length > 2 || !parts.every((part) => KEY_PART.test(part))) return undefined;
  return { namespace: parts.at(-2) ?? OFFICIAL_NAMESPACE, name: parts.at(-1) ?? "", requirement, range };
}

export const hubReference = textLike(
  (text) => parseHubReference(text) !== undefined,
  "`[namespace/]name[@versions]`, with versions as Cargo writes them (`^0.5` or `>=0.4, <0.6`)",
);
