import { innerSlot } from "../fields";
import { PACKET_SCHEMA } from "../format";
import { type CampaignRule, oneOf, onTarget } from "../rule";
import { examples } from "../rule-examples";

export const packetSchema: CampaignRule = {
  code: "CR008",
  severity: "error",
  summary: "`continuation.packet_schema` is unknown",
  why: "The controller reads the result in one format only.",
  remedy: "Set it to `v1_receipts_navigational`.",
  examples: examples("v1_receipts_navigational", "v1_receipts"),
  check: onTarget("continuation.packet_schema", ({ tree }) =>
    oneOf(innerSlot(tree, "continuation", "packet_schema"), [PACKET_SCHEMA]),
  ),
};
