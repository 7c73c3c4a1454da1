// What a timer that dora refuses was meant to be. The period never changes: `usecs/500` is `micros/500`.
import { nearNames } from "../../findings/near-names";
import { isSlip } from "../../findings/slips";
import type { Dora } from "./dora";
import { parseSource, safeTimerUnitsOf, TICKS_PER_SECOND, TIMER_UNITS, timerUnitsOf } from "./sources";

/** Other names for a unit, each with dora's unit and how many of those it is. */
const UNITS: readonly [names: RegExp, unit: string, factor: number][] = [
  [/^(s|secs?|seconds?)$/, "secs", 1],
  [/^(ms|msecs?|millis?|millisec(ond)?s?)$/, "millis", 1],
  [/^([uµμ]s|[uµμ]secs?|micros?|microsec(ond)?s?)$/, "micros", 1],
  [/^(ns|nsecs?|nanos?|nanosec(ond)?s?)$/, "nanos", 1],
  [/^(mins?|minutes?)$/, "secs", 60],
  [/^(hrs?|hours?)$/, "secs", 3600],
  [/^(hz|hertz|fps)$/, "hz", 1],
  [/^(khz|kilohertz)$/, "hz", 1000],
];
/** `mhz` is milli or mega, and `csecs` is not a mistyped `secs`. */
const OTHER_PREFIX = /^[cdgkmpt](hz|secs?)$/;
const AMOUNT = /^(\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?/;

function unitMeant(word: string): readonly [unit: string, factor: number] | undefined {
  const [only, second] = OTHER_PREFIX.test(word) ? [] : nearNames(word, TIMER_UNITS);
  const corrected = only && !second && isSlip(word, only, "declared") ? only : undefined;
  const row = UNITS.find(([names]) => names.test(word)) ?? UNITS.find(([, unit]) => unit === corrected);
  return row && [row[1], row[2]];
}

/** Removes the error of binary fractions: 0.07 * 100 is 7. */
const rounded = (amount: number): number => Number(amount.toPrecision(15));

function spelled(unit: string, amount: number, allowed: readonly string[]): string | undefined {
  if (unit === "hz" && allowed.includes(unit)) return `dora/timer/hz/${rounded(amount)}`;
  const perSecond = TICKS_PER_SECOND.get(unit);
  const seconds = perSecond ? amount / perSecond : 1 / amount;
  const units = [...TICKS_PER_SECOND].filter(([name]) => allowed.includes(name));
  const fitting = units.filter(([, ticks]) => Number.isSafeInteger(rounded(seconds * ticks)));
  const best = fitting.find(([name]) => name === unit) ?? fitting[0];
  return best && `dora/timer/${best[0]}/${rounded(seconds * best[1])}`;
}

/** From the steps after `dora/timer`, such as `msec/100`, `100ms` or `secs/0.5`. Nothing unless they state one period. */
export function timerMeant(steps: readonly string[], dora: Dora): string | undefined {
  const amounts: number[] = [];
  const words: string[] = [];
  for (const step of steps) {
    const text = step
      .trim()
      .toLowerCase()
      .replace(/(?<=\d)_(?=\d)/g, "");
    const amount = AMOUNT.exec(text)?.[0] ?? "";
    if (amount) amounts.push(Number(amount));
    if (text !== amount) words.push(text.slice(amount.length).trim());
  }
  const [unit, ...others] = words.map(unitMeant);
  const [amount] = amounts;
  if (!unit || !amount || amounts.length > 1 || others.some((other) => String(other) !== String(unit)))
    return undefined;
  const [timer] = [safeTimerUnitsOf(dora), timerUnitsOf(dora)].flatMap(
    (units) => spelled(unit[0], amount * unit[1], units) ?? [],
  );
  return timer && parseSource(timer, dora).kind === "timer" ? timer : undefined;
}
