import { normalizedName } from "../../project/pyproject/name";
import type { Files } from "../../source/files";
import { lookUp, type Policy } from "../policy";
import { distributionOf, type Manifest } from "./manifest";
import { type Registry, vettedFile } from "./registry";

export interface PythonEnvironment {
  /** The interpreter, or what was looked for. */
  readonly name: string;
  /** Why nothing counts as installed, if so. */
  readonly problem: string | undefined;
  /** By canonical name. */
  readonly versions: ReadonlyMap<string, string>;
}

export interface Machine {
  readonly files: Files;
  /** None in plain mode. */
  readonly registry: Registry | undefined;
  /** Probes on its first call. */
  python(): PythonEnvironment;
}

export function isLaunchable(manifest: Manifest, { files, registry, python }: Machine): boolean {
  const distribution = distributionOf(manifest.source);
  if (distribution) return python().versions.has(normalizedName(distribution));
  return !!registry && vettedFile(manifest, registry.root, files) !== undefined;
}

export function armOf(embodiment: string, policy: Policy): string {
  return lookUp(policy.arms, embodiment) ?? embodiment;
}

/** The part of a manifest's `embodiment` that does not fit, if any. */
export function misfit(manifest: Manifest, embodiment: string, policy: Policy): "arm" | "base" | undefined {
  const { arm, base } = manifest.embodiment;
  if (arm && !arm.includes(armOf(embodiment, policy))) return "arm";
  return base && !base.includes(embodiment) ? "base" : undefined;
}
