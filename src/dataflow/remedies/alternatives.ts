// The manifests that could stand in a graph, found through indexes so that a large registry costs no more than a small one.
import { groupByEach } from "../../graph/digraph";
import { memoize } from "../../source/memo";
import { embodimentOf } from "../embodiment";
import { derivedFor, type Flow, type FlowNode, isClock, schemaOn } from "../model";
import { isPort, lookUp, withoutIndex } from "../policy";
import { rungOf } from "../privileges";
import { isLaunchable, misfit } from "../registry/launchable";
import { declarationOf, isVerifier, type Manifest, schemasAgree } from "../registry/manifest";

/** One search compares this many manifests. Where more qualify, none is evidently the one. */
const MOST_COMPARED = 50;

function indexBy(keysOf: (manifest: Manifest) => Iterable<string>): (flow: Flow, key: string) => Manifest[] {
  const indexOf = memoize((manifests: Flow["manifests"]) => groupByEach(manifests.values(), keysOf));
  return ({ manifests }, key) => indexOf(manifests).get(key) ?? [];
}

const withCapability = indexBy(({ provides }) => new Set(provides));
const withPort = indexBy(({ inputs, outputs }) => [
  ...Array.from(inputs.keys(), (port) => `in ${port}`),
  ...Array.from(outputs.keys(), (port) => `out ${port}`),
]);

/** Whether the next run would accept a node with this manifest. */
function isUsable(manifest: Manifest, flow: Flow): boolean {
  return (
    (manifest.safety_class !== "motion" || manifest.eval !== null) &&
    !misfit(manifest, embodimentOf(flow), flow.policy) &&
    isLaunchable(manifest, flow.setting)
  );
}

/** The usable manifests with a capability. */
export const providersOf = derivedFor((capability: string, flow): Manifest[] =>
  withCapability(flow, capability).filter((manifest) => isUsable(manifest, flow)),
);

export interface Found {
  readonly manifests: Manifest[];
  /** No manifest that might qualify was left out. */
  readonly isComplete: boolean;
}

/** The usable manifests that provide all that the node does, and that need nothing which the rung forbids. */
export function alternativesTo(node: FlowNode, flow: Flow): Found {
  const { policy } = flow;
  const wanted = node.isGuard ? [] : (node.manifest?.provides ?? []);
  const all = wanted[0] ? providersOf(wanted[0], flow) : [];
  const forbidden = lookUp(policy.rungs, rungOf(flow).name)?.forbids ?? [];
  const manifests = all
    .slice(0, MOST_COMPARED)
    .filter(
      (next) =>
        next !== node.manifest &&
        wanted.every((capability) => next.provides.includes(capability)) &&
        (node.isVerifier || !isVerifier(next, policy)) &&
        !forbidden.some((topic) => [...next.inputs.keys()].some((port) => isPort(port, topic))),
    );
  return { manifests, isComplete: all.length <= MOST_COMPARED };
}

function hasPortsOf({ inputs, written, readers }: FlowNode, manifest: Manifest): boolean {
  const takes = (port: string) => declarationOf(manifest, port);
  return (
    inputs.every((edge) => takes(edge.port) && schemasAgree(takes(edge.port)?.schema, schemaOn(edge))) &&
    [...written.outputs.values()].every(({ name }) => manifest.outputs.has(name)) &&
    readers.every(
      (edge) => isClock(edge) || schemasAgree(manifest.outputs.get(edge.outputName)?.schema, edge.declaration?.schema),
    )
  );
}

/** The usable manifests that have every port of a node with none, with the schemas that its neighbours have. */
export function fittingManifests(node: FlowNode, flow: Flow): Found {
  const ports = [
    ...Array.from(node.written.outputs.values(), ({ name }) => [`out ${name}`]),
    ...node.inputs.map(({ port }) => [...new Set([`in ${port}`, `in ${withoutIndex(port)}`])]),
  ].slice(0, MOST_COMPARED);
  const sharing = ports.map((keys) => keys.flatMap((key) => withPort(flow, key).slice(0, MOST_COMPARED + 1)));
  const [rarest = []] = sharing.sort((a, b) => a.length - b.length);
  const compared = [...new Set(rarest.slice(0, MOST_COMPARED))];
  const manifests = compared.filter((manifest) => hasPortsOf(node, manifest) && isUsable(manifest, flow));
  return { manifests, isComplete: rarest.length <= MOST_COMPARED };
}
