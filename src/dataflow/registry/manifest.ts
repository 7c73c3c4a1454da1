import type { Fault } from "../../findings/rule";
import { type Data, partAt } from "../../source/data";
import type { Tree } from "../../source/tree";
import { type Policy, withoutIndex } from "../policy";

export interface InputDeclaration {
  readonly schema: string;
  readonly rate_hz?: number | null;
  readonly is_clock?: boolean | null;
  readonly turn_edge?: "episodic" | null;
}

export interface Manifest {
  readonly id: string;
  readonly provides: readonly string[];
  readonly inputs: ReadonlyMap<string, InputDeclaration>;
  readonly outputs: ReadonlyMap<string, { readonly schema: string }>;
  /** Empty for a node that fits any robot. */
  readonly embodiment: { readonly arm?: readonly string[]; readonly base?: readonly string[] | null };
  readonly safety_class: "perception" | "decision" | "motion";
  readonly eval: object | null;
  readonly source: string;
  readonly specializes?: string | null;
  readonly tree: Tree;
  /** The whole manifest. */
  readonly data: Readonly<Record<string, Data>>;
}

/** The place of a fault in one of a manifest's fields. */
export function inManifest({ id, tree }: Manifest, ...path: string[]): Pick<Fault, "subject" | "at"> {
  return { subject: { node: id }, at: partAt(tree, path) };
}

/** The input of that name; else, for `<name>_<N>`, that of `<name>`. */
export function declarationOf({ inputs }: Manifest, port: string): InputDeclaration | undefined {
  return inputs.get(port) ?? inputs.get(withoutIndex(port));
}

/** A schema that no manifest tells may be any. */
export const schemasAgree = (a: string | undefined, b: string | undefined): boolean =>
  a === undefined || b === undefined || a === b;

export const isVerifier = ({ id }: Manifest, policy: Policy): boolean => id.startsWith(policy.verifier_prefix);

/** A second manifest for a bridge's program has the same ground truth, whatever it says that it provides. */
export function bridgeSourcesIn(manifests: Iterable<Manifest>, { bridge_capability }: Policy): Set<string> {
  return new Set(
    [...manifests].filter(({ provides }) => provides.includes(bridge_capability)).map(({ source }) => source),
  );
}

/** The distribution that a `pip:` source names, as it is written, without extras or a version. */
export function distributionOf(source: string): string | undefined {
  return /^\s*pip:\s*([\w.-]+)/i.exec(source)?.[1];
}
