import type { CampaignRule } from "../rule";
import { acyclic } from "./acyclic";
import { barrierDescription } from "./barrier-description";
import { barrierLabel } from "./barrier-label";
import { campaignId } from "./campaign-id";
import { dependenciesExist } from "./dependencies-exist";
import { hasUpstream } from "./has-upstream";
import { inputMode } from "./input-mode";
import { inputModeRationale } from "./input-mode-rationale";
import { intent } from "./intent";
import { kind } from "./kind";
import { labels } from "./labels";
import { nearMissKey } from "./near-miss-key";
import { nextAction } from "./next-action";
import { oneSynthesis } from "./one-synthesis";
import { packetSchema } from "./packet-schema";
import { planExists } from "./plan-exists";
import { planPath } from "./plan-path";
import { providerCeiling } from "./provider-ceiling";
import { reachesProbe } from "./reaches-probe";
import { readable } from "./readable";
import { role } from "./role";
import { schemaVersion } from "./schema-version";
import { workIsUsed } from "./work-is-used";

/** In the order that their decisions are recorded. */
export const CAMPAIGN_RULES: readonly CampaignRule[] = [
  readable,
  schemaVersion,
  kind,
  campaignId,
  intent,
  planPath,
  labels,
  inputMode,
  inputModeRationale,
  role,
  hasUpstream,
  dependenciesExist,
  acyclic,
  oneSynthesis,
  barrierLabel,
  barrierDescription,
  packetSchema,
  nextAction,
  reachesProbe,
  providerCeiling,
  planExists,
  workIsUsed,
  nearMissKey,
];
