// What the packages of each node claim about dora.

import { isUnknown } from "../../project/unknown";
import { memoize } from "../../source/memo";
import { derived, type Flow } from "../model";
import { type LocalProgram, localProgramsOf } from "../programs";
import { builtFor, wholeBuildOf } from "../project/builds";
import type { Claim } from "./claim";

/** The readers of manifests and locks. A project that has none never loads them. */
export const claimReader = memoize(() => require("./claims-in-files") as typeof import("./claims-in-files"));

export interface NodeClaims {
  readonly program: LocalProgram;
  readonly claims: readonly Claim[];
}

function claimsOf(program: LocalProgram, flow: Flow): readonly Claim[] {
  const product = builtFor(program, wholeBuildOf(flow), flow)?.product;
  if (!product || isUnknown(product)) return [];
  const { files } = flow.setting;
  return product.tool === "cargo"
    ? claimReader().claimsOfCrate(product.folder, files)
    : claimReader().claimsOfPythonPackage(product.folder, undefined, files);
}

/** For each program whose packages say anything. */
export const claimsOfNodes = derived((flow): readonly NodeClaims[] =>
  localProgramsOf(flow)
    .map((program) => ({ program, claims: claimsOf(program, flow) }))
    .filter(({ claims }) => claims.length > 0),
);
