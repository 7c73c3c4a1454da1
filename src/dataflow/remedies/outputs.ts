// What an output that its producer does not list was meant to be.
import { nearNames } from "../../findings/near-names";
import { respelling } from "../../findings/respelling";
import { asCertain, asRespelling, asSuggestion, type Remedy } from "../../findings/rule";
import { isSlip } from "../../findings/slips";
import { quoted } from "../../findings/wording";
import { groupBy } from "../../graph/digraph";
import type { Edit } from "../../source/edits";
import { memoize } from "../../source/memo";
import { addItemsUnder } from "../../source/restyle";
import { sendsOutput, useOfOutput } from "../code/ports";
import { contractOf } from "../contracts/node-contract";
import { isPortName } from "../dora/ids";
import type { Output } from "../dora/written-node";
import type { Edge, Flow, FlowNode } from "../model";
import { MOST_CANDIDATES, otherSources } from "./feeds";
import { correction, readersOf } from "./sources";
import { hasMisnamedOutput, listOutputs, rewire } from "./wiring";

const outputsByName = memoize(({ written: { outputs } }: FlowNode) =>
  groupBy(outputs.keys(), (each) => outputs.get(each)?.name ?? ""),
);

/** For an address that is right but for its operator part. */
function withOtherOperator(edge: Edge, producer: FlowNode, address: string, flow: Flow): Remedy[] {
  const byName = outputsByName(producer);
  const others = byName.get(address) ?? byName.get(address.slice(address.indexOf("/") + 1)) ?? [];
  const isOperator = producer.written.parts.some(({ runs }) => runs !== "path");
  return others.slice(0, MOST_CANDIDATES).map((other) => {
    const remedy = rewire(edge, producer, other, flow);
    // To forget an operator's id, or to write one where dora wants none, is a slip. Another id may be another device.
    return byName.has(address) || (isOperator && byName.has(other)) ? asCertain(remedy) : asRespelling(remedy);
  });
}

function listing(producer: FlowNode, address: string, flow: Flow): Remedy {
  const operator = producer.written.parts.find(({ prefix }) => prefix !== "" && address.startsWith(prefix));
  const name = address.slice(operator?.prefix.length);
  const edits = (names: string[]): Edit[] =>
    operator ? addItemsUnder(operator.tree, "outputs", names) : listOutputs(producer, names, flow);
  return {
    title: `add ${quoted(name)} to the outputs of ${quoted(producer.id)}`,
    edits: edits([name]),
    appends: { list: operator ?? producer, item: name, edits },
  };
}

function isShownToSend(node: FlowNode, address: string, flow: Flow): boolean {
  if (sendsOutput(node, address, flow)) return true;
  return node.written.parts.some(
    (part) =>
      part.prefix === "" &&
      contractOf(node, flow)?.outputs.has(address) &&
      useOfOutput(node, { name: address, part }, flow).is !== "unused",
  );
}

const renamingOutput = ({ at, part }: Output, address: string): Remedy =>
  respelling(at, address.slice(part.prefix.length), undefined, "output");

/** For a producer with no manifest: its code or its contract shows which of two names is right, where they can. */
function withoutManifest(edge: Edge, producer: FlowNode, address: string, flow: Flow): Remedy[] {
  const { outputs } = producer.written;
  const near = nearNames(address, outputs);
  const [meant, second] = near.filter((output) => isSlip(address, output) || isSlip(output, address));
  const listed = meant && !second ? outputs.get(meant) : undefined;
  const isSpare =
    listed && readersOf(producer, listed.address, flow).length === 0 && !isShownToSend(producer, listed.address, flow);
  if (isShownToSend(producer, address, flow)) {
    const use = isSpare ? useOfOutput(producer, listed, flow) : undefined;
    const isNeverSent = listed && use?.is === "unused" && !use.isOpen;
    return [asCertain(isNeverSent ? renamingOutput(listed, address) : listing(producer, address, flow))];
  }
  const redirects = near.map((output): Remedy => {
    const remedy = correction(address, output, producer, rewire(edge, producer, output, flow));
    return isShownToSend(producer, output, flow) ? { ...remedy, evidence: "code" } : remedy;
  });
  // With no sign that the node sends the output, to list it would only hide that its reader waits for ever.
  const part = producer.written.parts.find(({ prefix }) => address.startsWith(prefix));
  const mayBeSent =
    !part || useOfOutput(producer, { name: address.slice(part.prefix.length), part }, flow).is !== "unused";
  const unproven = mayBeSent ? [listing(producer, address, flow)] : [];
  if (!meant) return [...redirects, ...unproven];
  // The name is likely right when the port, or another reader, repeats it.
  const isConfirmed = edge.port === edge.outputName || readersOf(producer, address, flow).length > 1;
  if (!listed || !isConfirmed || !mayBeSent) return redirects;
  if (!isSpare) return [...redirects.map(asSuggestion), ...unproven];
  // Of `mask` and `masks`, neither is misspelt, so nothing shows which one the node sends.
  const isPlural = [`${address}s`, address.replace(/s$/, "")].includes(listed.address);
  const renaming = renamingOutput(listed, address);
  return isPlural ? [...redirects.map(asSuggestion), renaming] : [asRespelling(renaming)];
}

export function unknownOutputRemedies(edge: Edge, producer: FlowNode, address: string, flow: Flow): Remedy[] {
  const { manifest, written } = producer;
  const redirect = (output: string): Remedy => rewire(edge, producer, output, flow);
  if (address === "") {
    const redirects = written.outputs.size > MOST_CANDIDATES ? [] : [...written.outputs.keys()].map(redirect);
    if (written.outputs.has(edge.port)) return [asCertain(redirect(edge.port))];
    return redirects.length === 1 ? redirects.map(asCertain) : redirects;
  }
  const sameName = written.outputs.has(address) ? [] : withOtherOperator(edge, producer, address, flow);
  if (sameName.length > 0) return sameName;
  if (manifest?.outputs.has(edge.outputName))
    return hasMisnamedOutput(producer, flow) ? [] : [asCertain(listing(producer, address, flow))];
  if (!flow.setting.registry && isPortName(address)) return withoutManifest(edge, producer, address, flow);
  const redirects = nearNames(address, manifest?.outputs ?? written.outputs).map((output) => {
    const remedy = correction(address, output, producer, redirect(output));
    return manifest && output === edge.port ? asCertain(remedy) : remedy;
  });
  return manifest && redirects.length === 0 ? otherSources(edge, flow) : redirects;
}
