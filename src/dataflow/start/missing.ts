// The failed imports and entry points that the graph leaves no doubt about.
import { requirementsOfPackage } from "../../project/dependencies/python";
import { normalizedName } from "../../project/pyproject/name";
import type { ImportFault, MissingName } from "../../project/python/start/importer";
import { envOf, type Flow } from "../model";
import { mayWriteFiles, wholeBuildOf } from "../project/builds";
import type { PythonNode } from "./python-nodes";

/** A build that is not understood may add a module, and another machine may have it. */
function mayArrive({ kind, owner }: MissingName, { program }: PythonNode, flow: Flow): boolean {
  const mayBeModule = kind === "module" || Boolean(owner?.folders.length);
  return mayBeModule && (program.node.isRemote || mayWriteFiles(wholeBuildOf(flow)));
}

/** A distribution's name only resembles that of its module: `pyserial` has `serial`. */
function mayComeFromDistribution(module: string, node: PythonNode, flow: Flow): boolean {
  const required = node.package ? requirementsOfPackage(node.package.folder, flow.setting.files) : [];
  const built = wholeBuildOf(flow).fromIndex;
  const wanted = normalizedName(module);
  return [...required.map(({ name }) => name), ...built.map(normalizedName)].some((name) => name.includes(wanted));
}

function isSure(fault: ImportFault, node: PythonNode, flow: Flow): boolean {
  if (fault.kind === "relative") return node.isDirect;
  if (fault.kind !== "sibling")
    return (
      !mayArrive(fault, node, flow) && !(fault.bareFolder && mayComeFromDistribution(fault.bareFolder, node, flow))
    );
  const hasUnknownPath = !node.isDirect || envOf(node.program.node, "PYTHONPATH")?.isExpression;
  return !hasUnknownPath && !mayComeFromDistribution(fault.word, node, flow);
}

export function importFaultsOf(node: PythonNode, flow: Flow): ImportFault[] {
  return node.startup.faults.filter((fault) => isSure(fault, node, flow));
}

export function entryFaultOf(node: PythonNode, flow: Flow): MissingName | undefined {
  const lack = node.startup.entryFault;
  if (!lack || mayArrive(lack, node, flow)) return undefined;
  if (lack.kind === "module" && node.entryPoint?.isLayoutKnown === false) return undefined;
  return !lack.owner && mayComeFromDistribution(lack.word, node, flow) ? undefined : lack;
}
