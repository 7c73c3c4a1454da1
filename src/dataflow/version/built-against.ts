// The versions of dora's node API that each node may be built against.
import type { Dependency } from "../../project/dependencies/dependency";
import { canTalk, type Version } from "../dora/releases";
import { derivedByProgram, type LocalProgram } from "../model";
import type { Claim } from "./claim";
import { claimsOf, pythonEnvironmentOf } from "./nodes";

export interface NodeApi {
  readonly program: LocalProgram;
  readonly language: "rust" | "python";
  /** Python nodes with the same text here share one `dora-rs`. */
  readonly environment: string;
  /** It is built against one of these. A range leaves several, and so does a checkout. */
  readonly versions: readonly Version[];
  /** Where that is written; see `placeOfDependency`. */
  readonly dependency: Dependency;
}

const versionsOf = ({ versions, ahead }: Claim): Version[] => [...versions, ...ahead];

/** The versions that all the lists allow. Where they contradict each other, any of them may be installed last. */
export function commonVersions(lists: readonly (readonly Version[])[]): Version[] {
  const all = [...new Map(lists.flat().map((version) => [version.text, version])).values()];
  const common = all.filter((version) => lists.every((list) => list.some((each) => canTalk(each, version))));
  return common.length > 0 ? common : all;
}

/** The CLI's package and the operator API do not talk to the daemon, so they say nothing here. */
export const nodeApisOf = derivedByProgram((program, flow): NodeApi | undefined => {
  const claims = claimsOf(program, flow);
  const ofCrate = claims.filter(({ dependency }) => dependency.name.startsWith("dora-node-api"));
  const own = ofCrate.length > 0 ? ofCrate : claims.filter(({ dependency }) => dependency.name === "dora-rs");
  // A range that allows no version that we know proves nothing.
  const known = own.filter(({ versions }) => versions.length > 0);
  const narrowest = known.toSorted((a, b) => a.versions.length - b.versions.length)[0];
  if (!narrowest) return undefined;
  const language = ofCrate.length > 0 ? "rust" : "python";
  return {
    program,
    language,
    environment: pythonEnvironmentOf(program, flow),
    versions: commonVersions(known.map(versionsOf)),
    dependency: narrowest.dependency,
  };
});
