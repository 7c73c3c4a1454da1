// Uses of dora's Python API that cannot work, anywhere in the code that runs.
import type { State } from "../../analysis/state";
import type { Routine } from "../../analysis/values";
import type { ApiUse } from "../../python/start/facts";
import type { Expr } from "../../syntax";
import { reachOf } from "../../walk/reach";
import { walk } from "../../walk/walk";
import { reachedWhere } from "../steps";
import { eventKeys, eventTypes } from "./event-uses";
import { nodeMethods } from "./node-methods";
import { sentData } from "./sent-data";

const CHECKS = [eventKeys, eventTypes, nodeMethods, sentData];

export function apiUsesIn(state: State): ApiUse[] {
  const checkFor = (expr: Expr, { file }: Routine) => CHECKS.find((each) => each.suspects(expr, state, file));
  if (!state.seen.hasNode) return [];
  const suspects = reachedWhere(state, checkFor);
  if (suspects.size === 0) return [];
  // Once is enough here. The walk itself enters a function that sends for each call, which may give other data.
  const waiting = reachOf(state).withCallers(suspects.values());
  const { steps } = walk(state, { event: {}, follows: (_, routine) => waiting.delete(routine) });
  const uses = steps
    .filter(({ expr }) => suspects.has(expr))
    .flatMap((step) => checkFor(step.expr, step.visit.routine)?.confirm(step, state) ?? []);
  return [...new Map(uses.map((use) => [`${use.at.file.path} ${use.at.start} ${use.word}`, use])).values()];
}
