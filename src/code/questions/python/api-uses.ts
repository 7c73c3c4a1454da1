// Uses of dora's Python API that cannot work, anywhere in the code that runs.
import type { State } from "../../analysis/state";
import type { Routine } from "../../analysis/values";
import type { ApiUse } from "../../python/start/facts";
import { type Expr, exprsIn } from "../../syntax";
import { reachOf } from "../../walk/reach";
import { walk } from "../../walk/walk";
import type { ApiCheck } from "../steps";
import { eventKeys, eventTypes } from "./event-uses";
import { nodeMethods } from "./node-methods";
import { sentData } from "./sent-data";

const CHECKS = [eventKeys, eventTypes, nodeMethods, sentData];

export function apiUsesIn(state: State): ApiUse[] {
  const suspects = new Map<Expr, ApiCheck>();
  const holders = new Set<Routine>();
  for (const routine of state.seen.hasNode ? state.reached : []) {
    for (const expr of exprsIn(routine.definition.body)) {
      const check = CHECKS.find((each) => each.suspects(expr, state, routine.file));
      if (!check) continue;
      suspects.set(expr, check);
      holders.add(routine);
    }
  }
  if (suspects.size === 0) return [];
  // Once is enough here. The walk itself enters a function that sends for each call, which may give other data.
  const waiting = reachOf(state).withCallers(holders);
  const { steps } = walk(state, { event: {}, follows: (_, routine) => waiting.delete(routine) });
  const uses = steps.flatMap((step) => suspects.get(step.expr)?.confirm(step, state) ?? []);
  return [...new Map(uses.map((use) => [`${use.at.file.path} ${use.at.start} ${use.word}`, use])).values()];
}
