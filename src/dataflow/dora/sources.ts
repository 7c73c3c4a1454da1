import { names, quoted } from "../../findings/wording";
import { SOURCE_VERSIONS, type Versions } from "./differences";
import { ASSUMED_DORA, type Dora, historyOf } from "./dora";
import { isNodeId } from "./ids";
import { fitsU64 } from "./shapes";

export type Source =
  | { readonly kind: "output"; readonly node: string; readonly address: string }
  | { readonly kind: "timer"; readonly hz: number }
  | { readonly kind: "logs"; readonly node: string | undefined }
  | { readonly kind: "malformed"; readonly why: string; readonly isForOtherDora?: true }
  /** The input has no source to read; that is reported where its fields are. */
  | { readonly kind: "absent" };

export const LOG_LEVELS = ["error", "warn", "info", "debug", "trace", "stdout"];
export const TICKS_PER_SECOND = new Map([
  ["secs", 1],
  ["millis", 1e3],
  ["micros", 1e6],
  ["nanos", 1e9],
]);
export const TIMER_UNITS = [...TICKS_PER_SECOND.keys(), "hz"];

export const timerUnitsOf = (dora: Dora): string[] => TIMER_UNITS.filter((unit) => dora.offers(SOURCE_VERSIONS, unit));

/** The units for a timer that we write: those of each release that the project may be using. */
export const safeTimerUnitsOf = (dora: Dora): string[] =>
  TIMER_UNITS.filter((unit) => dora.isSurelyIn(SOURCE_VERSIONS.get(unit)));

const malformed = (why: string): Source => ({ kind: "malformed", why });

function timer([unit = "", amount = "", extra]: string[], dora: Dora): Source {
  if (!TIMER_UNITS.includes(unit)) return malformed(`a timer's unit is ${names(timerUnitsOf(dora), "or")}`);
  if (extra !== undefined) return malformed("nothing may follow a timer's number");
  const perSecond = TICKS_PER_SECOND.get(unit);
  if (perSecond) {
    const fits = /^\+?\d+$/.test(amount) && Number(amount) > 0 && fitsU64(amount);
    return fits
      ? { kind: "timer", hz: perSecond / Number(amount) }
      : malformed("its period must be a whole number above 0");
  }
  const hz = /^\+?[\d.]+(e[-+]?\d+)?$/i.test(amount) ? Number(amount) : Number.NaN;
  const fits = hz < 2e9 && 1 / hz < 2 ** 64;
  return fits ? { kind: "timer", hz } : malformed("its rate must be above 0, and at most one tick a nanosecond");
}

function logs([level = "", node, extra]: string[]): Source {
  if (level === "" && node === undefined) return { kind: "logs", node };
  if (!LOG_LEVELS.includes(level.toLowerCase())) return malformed(`a log level is ${names(LOG_LEVELS, "or")}`);
  if (node === undefined || (extra === undefined && isNodeId(node))) return { kind: "logs", node };
  return malformed("only a node id may follow the log level");
}

/** For one of dora's own sources that only some versions have: the word that decides, and those versions. */
export function versionedWordOf(text: string): { word: string; versions: Versions } | undefined {
  const [, unit, family] = /^dora\/(?:timer\/(?!logs)(\w+)|(logs))(?:\/|$)/.exec(text) ?? [];
  const word = unit ?? family ?? "";
  const versions = SOURCE_VERSIONS.get(word);
  return versions && { word, versions };
}

export function parseSource(text: string, dora = ASSUMED_DORA): Source {
  const slash = text.indexOf("/");
  if (slash < 0) return { kind: "output", node: text, address: "" };
  if (!text.startsWith("dora/")) return { kind: "output", node: text.slice(0, slash), address: text.slice(slash + 1) };
  const versioned = versionedWordOf(text);
  if (versioned && !versioned.versions.has(dora.version)) {
    const why = `${dora.name} has no ${quoted(versioned.word)} (${historyOf(versioned.versions, dora)})`;
    return { kind: "malformed", why, isForOtherDora: true };
  }
  const [, family = "", ...rest] = text.split("/", 6);
  if (family === "timer") return timer(rest, dora);
  if (family === "logs") return logs(rest);
  const families = ["timer", "logs"].filter((each) => dora.offers(SOURCE_VERSIONS, each));
  return malformed(`dora has ${names(families)}, but no ${quoted(family)}`);
}

/** A timer source for a rate, in `unit` when that can express it. Without `hz`, the period is rounded. */
export function spellTimer(hz: number, unit: string | undefined, dora: Dora): string {
  const units = safeTimerUnitsOf(dora);
  const hasHz = units.includes("hz");
  const wanted = unit === "hz" && hasHz ? [] : [unit ?? "millis", "millis"];
  for (const each of wanted.filter((name) => units.includes(name))) {
    const period = (TICKS_PER_SECOND.get(each) ?? Number.NaN) / hz;
    const whole = Math.round(period);
    if (whole >= 1 && (Math.abs(period - whole) < 1e-9 || (each === "millis" && !hasHz))) {
      return `dora/timer/${each}/${whole}`;
    }
  }
  return `dora/timer/hz/${hz}`;
}
