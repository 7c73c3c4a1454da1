import type { Fault } from "../../findings/rule";
import { type Data, partAt } from "../../source/data";
import type { Tree } from "../../source/tree";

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

/** The distribution that a `pip:` source names, as it is written, without extras or a version. */
export function distributionOf(source: string): string | undefined {
  return /^\s*pip:\s*([\w.-]+)/i.exec(source)?.[1];
}

/** PEP 503. */
export function canonicalName(distribution: string): string {
  return distribution.toLowerCase().replace(/[-_.]+/g, "-");
}
