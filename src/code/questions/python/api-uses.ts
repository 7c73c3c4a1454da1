// Uses of dora's Python API that cannot work, anywhere in the code that runs.
import type { State } from "../../analysis/state";
import type { ApiUse } from "../../python/start/facts";
import { reachOf } from "../../walk/reach";
import { walk } from "../../walk/walk";
import { findInReached } from "../steps";
import { eventKeys, eventTypes } from "./event-uses";
import { nodeMethods } from "./node-methods";
import { sentData } from "./sent-data";

const CHECKS = [eventKeys, eventTypes, nodeMethods, sentData];

export function apiUsesIn(state: State): ApiUse[] {
  if (!state.seen.hasNode) return [];
  const suspects = findInReached(state, (expr, { file }) => CHECKS.find((each) => each.suspects(expr, state, file)));
  if (suspects.length === 0) return [];
  const checks = new Map(suspects.map(({ expr, found }) => [expr, found]));
  // Once is enough here. The walk itself enters a function that sends for each call, which may give other data.
  const waiting = reachOf(state).withCallers(suspects.map(({ routine }) => routine));
  const { steps } = walk(state, { event: {}, follows: (_, routine) => waiting.delete(routine) });
  const uses = steps.flatMap((step) => checks.get(step.expr)?.confirm(step, state) ?? []);
  return [...new Map(uses.map((use) => [`${use.at.file.path} ${use.at.start} ${use.word}`, use])).values()];
}
