// The packages of the project that a node's path, wrapper or build leads to. A matching name is not enough.
import { dirname, resolve } from "node:path";
import { groupBy } from "../../graph/digraph";
import { foldersUpFrom } from "../../project/folders";
import type { LocalPackage } from "../../project/product";
import { isPythonProject } from "../../project/pyproject/layout";
import { ifKnown } from "../../project/unknown";
import { isInside } from "../../source/files";
import { memoize } from "../../source/memo";
import { derived, derivedFor, type Flow, type LocalProgram } from "../model";
import { buildOf, builtFor, wholeBuildOf } from "./builds";
import { launchedProductOf } from "./products";
import { launchOf, wrapperOf } from "./wrapper";

const packageAround = derivedFor((script: string, { project: { folder: top, files } }): LocalPackage[] => {
  const above = isInside(top, script) ? foldersUpFrom(dirname(resolve(script)), top) : [];
  const folder = above.find((each) => isPythonProject(each, files));
  return folder ? [{ tool: "python", folder }] : [];
});

function packageAroundScript(program: LocalProgram, flow: Flow): LocalPackage[] {
  if (program.isScript) return packageAround(program.path, flow);
  const launch = launchOf(program, flow);
  return launch?.kind === "script" ? packageAround(resolve(launch.cwd, launch.word), flow) : [];
}

const builtPackagesOf = derived((flow) => groupBy(wholeBuildOf(flow).packages, ({ folder }) => folder));

export const packagesOf = memoize((program: LocalProgram, flow: Flow): LocalPackage[] => {
  const product = ifKnown(launchedProductOf(program, flow));
  const isBuilt = builtFor(program, wholeBuildOf(flow), flow) !== undefined;
  const isByPath = !program.mayBeCommand || program.relative === "cargo";
  if (product?.tool === "cargo" && (isBuilt || isByPath)) return [{ tool: "cargo", folder: product.folder }];
  const wrapper = wrapperOf(program, flow);
  const own = buildOf(program, flow).packages;
  const shared = isBuilt && own.length === 0 && product ? builtPackagesOf(flow).get(product.folder) : undefined;
  const named = [...own, ...(shared ?? []), ...(wrapper?.packages ?? [])];
  const all = named.length > 0 ? named : packageAroundScript(program, flow);
  // Of two mentions of one package, the one that uv installs from a lock is kept.
  const sorted = all.toSorted((a, b) => Number(a.uvLock !== undefined) - Number(b.uvLock !== undefined));
  return [...new Map(sorted.map((each) => [`${each.tool} ${each.folder}`, each])).values()];
});
