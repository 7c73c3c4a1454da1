// dora's type names, and which of them fit each other.
import { groupBy } from "../../graph/digraph";
import { memoize } from "../../source/memo";

const STANDARD = {
  core: "Bool Bytes String Float32 Float64 Int8 Int16 Int32 Int64 UInt8 UInt16 UInt32 UInt64",
  math: "Vector3 Quaternion Pose Transform",
  control: "Twist JointState Odometry",
  media: "Image CompressedImage PointCloud AudioFrame",
  vision: "BoundingBox Detection Segmentation",
};

export const STANDARD_TYPES: readonly string[] = Object.entries(STANDARD).flatMap(([family, types]) =>
  types.split(" ").map((type) => `std/${family}/v1/${type}`),
);

const core = (type: string): string => `std/core/v1/${type}`;
export const TIMER_TYPE = core("UInt64");
const LONGEST_CHAIN = 3;

export interface TypeRule {
  readonly from: string;
  readonly to: string;
}

const WIDENINGS: readonly TypeRule[] = [
  { from: core("UInt8"), to: core("UInt32") },
  { from: core("UInt32"), to: core("UInt64") },
  { from: core("Int32"), to: core("Int64") },
  { from: core("Float32"), to: core("Float64") },
];

export interface Urn {
  readonly base: string;
  readonly parameters: ReadonlyMap<string, string>;
}

export function parseUrn(text: string): Urn | undefined {
  const open = text.indexOf("[");
  if (open < 0) return { base: text, parameters: new Map() };
  const pairs = text
    .slice(open + 1, -1)
    .split(",")
    .map((pair) => {
      const [key = "", ...value] = pair.split("=");
      return [key.trim(), value.join("=").trim()] as const;
    });
  const isWellFormed = text.endsWith("]") && pairs.every(([key, value]) => key !== "" && value !== "");
  return isWellFormed ? { base: text.slice(0, open), parameters: new Map(pairs) } : undefined;
}

export function compatibility(rules: readonly TypeRule[]): (produced: Urn, wanted: Urn) => boolean {
  const rulesFrom = groupBy([...WIDENINGS, ...rules], (rule) => rule.from);
  const reachOf = memoize((base: string): Set<string> => {
    const found = new Set([base]);
    for (let step = 0; step < LONGEST_CHAIN; step++) {
      for (const type of [...found]) for (const { to } of rulesFrom.get(type) ?? []) found.add(to);
    }
    return found;
  });
  return (produced, wanted) => {
    if (wanted.base === core("Bytes") && wanted.parameters.size === 0) return true;
    if (produced.base !== wanted.base) return reachOf(produced.base).has(wanted.base);
    return [...produced.parameters].every(([key, value]) => (wanted.parameters.get(key) ?? value) === value);
  };
}
