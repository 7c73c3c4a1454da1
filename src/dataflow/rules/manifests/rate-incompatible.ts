import { asCertain, examplePair } from "../../../findings/rule";
import { quoted } from "../../../findings/wording";
import { spellTimer } from "../../dora/sources";
import { rewriteSource } from "../../remedies/wiring";
import { type DataflowRule, onEdge } from "../../rule";
import { CAMERA } from "../../rule-examples";

/** 20%, and a hair for rounding. */
const TOLERANCE = 0.2 + 1e-9;

export const rateIncompatible: DataflowRule = {
  code: "RATE_INCOMPATIBLE",
  severity: "warning",
  needs: "manifests",
  summary: "A timer is more than 20% off its port's rate",
  why: "The node was written and evaluated for the rate in its manifest. At another rate it falls behind or reacts late.",
  remedy: "Set the timer to the port's `rate_hz`.",
  examples: examplePair(CAMERA, "millis/40", "millis/400"),
  *check({ edges, dora }) {
    for (const edge of edges) {
      const wanted = edge.declaration?.rate_hz;
      if (edge.source.kind !== "timer" || !wanted || Math.abs(edge.source.hz - wanted) <= TOLERANCE * wanted) continue;
      const timer = spellTimer(wanted, edge.sourceAt?.text.split("/")[2], dora);
      yield {
        ...onEdge(edge),
        detail: `the timer ticks at ${Number(edge.source.hz.toPrecision(4))} Hz, but ${quoted(edge.port)} is made for ${wanted} Hz`,
        hint: `Bring the timer within 20% of ${wanted} Hz.`,
        remedies: () => [asCertain(rewriteSource(edge, timer))],
      };
    }
  },
};
