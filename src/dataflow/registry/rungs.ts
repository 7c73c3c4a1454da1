// At which perception rungs a node can get its inputs, judged from the manifests alone.
import { groupBy } from "../../graph/digraph";
import { isPort, type Policy } from "../policy";
import { bridgeSourcesIn, type Manifest } from "./manifest";

/**
 * An input is fed by the outputs with its name and schema, or else by any with its schema. A rung is left out when, for
 * some input, each of those is ground truth that the rung forbids, or an estimate of it that needs such ground truth.
 * Nothing further up counts: inputs may stay unwired, and one optional input would rule out a whole pipeline.
 */
export function feedableRungs(manifests: readonly Manifest[], policy: Policy): (manifest: Manifest) => string[] {
  const bridgeSources = bridgeSourcesIn(manifests, policy);
  const offers = manifests.flatMap((producer) =>
    Array.from(producer.outputs, ([output, { schema }]) => ({ producer, output, schema })),
  );
  const byName = groupBy(offers, ({ output, schema }) => `${output}\0${schema}`);
  const bySchema = groupBy(
    offers.filter(({ output }) => !isPort(output, policy.oracle_output)),
    ({ schema }) => schema,
  );
  const needs = ({ inputs }: Manifest, topics: readonly string[], isRuledOut: (producer: Manifest) => boolean) =>
    [...inputs].some(([port, { schema }]) =>
      (byName.get(`${port}\0${schema}`) ?? bySchema.get(schema))?.every(
        ({ producer, output }) => topics.some((topic) => isPort(output, topic)) && isRuledOut(producer),
      ),
    );
  const isBridge = ({ source }: Manifest): boolean => bridgeSources.has(source);
  return (manifest) =>
    Object.entries(policy.rungs).flatMap(([rung, { forbids }]) =>
      needs(manifest, forbids, (producer) => isBridge(producer) || needs(producer, forbids, isBridge)) ? [] : [rung],
    );
}
