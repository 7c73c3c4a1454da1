// At which perception rungs a node can get its inputs, judged from the manifests alone.
import { groupBy } from "../../graph/digraph";
import { isPort, type Policy } from "../policy";
import type { Manifest } from "./manifest";

interface Offer {
  readonly output: string;
  readonly schema: string;
  readonly isFromBridge: boolean;
}

/**
 * An input is fed by the outputs with its name and schema, or else by any with its schema. A rung is left out when it
 * forbids all of those for some input. An input that nothing in the registry feeds, such as a timer's, rules out none.
 */
export function feedableRungs(manifests: readonly Manifest[], policy: Policy): (manifest: Manifest) => string[] {
  // A second manifest for the bridge's program offers the same ground truth.
  const bridgeSources = new Set(
    manifests.filter(({ provides }) => provides.includes(policy.bridge_capability)).map(({ source }) => source),
  );
  const offers = manifests.flatMap(({ outputs, source }) =>
    Array.from(outputs, ([output, { schema }]): Offer => ({ output, schema, isFromBridge: bridgeSources.has(source) })),
  );
  const byName = groupBy(offers, ({ output, schema }) => `${output}\0${schema}`);
  const bySchema = groupBy(
    offers.filter(({ output }) => !isPort(output, policy.oracle_output)),
    ({ schema }) => schema,
  );
  const isCutOff = ({ inputs }: Manifest, forbids: readonly string[]): boolean =>
    [...inputs].some(([port, { schema }]) =>
      (byName.get(`${port}\0${schema}`) ?? bySchema.get(schema))?.every(
        ({ output, isFromBridge }) => isFromBridge && forbids.some((topic) => isPort(output, topic)),
      ),
    );
  return (manifest) =>
    Object.entries(policy.rungs).flatMap(([rung, { forbids }]) => (isCutOff(manifest, forbids) ? [] : [rung]));
}
