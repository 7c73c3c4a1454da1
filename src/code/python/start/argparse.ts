// Whether `argparse` would refuse a command line. Where Python versions differ, it finds nothing.
import { converts, type NumberType } from "./numbers";

/** One call of `add_argument`. `At` is its place in the code. */
export interface Argument<At> {
  /** Its flags, or the one name of a positional argument. */
  readonly names: readonly string[];
  readonly at: At;
  readonly fewestValues: number;
  /** None when there is no limit. */
  readonly mostValues?: number | undefined;
  readonly isRequired: boolean;
  /** None for a converter that may take anything. */
  readonly type?: NumberType | "str" | undefined;
  readonly choices?: readonly (string | number)[] | undefined;
  /** `--help` and `--version` end the program before the rest is judged. */
  readonly exits?: boolean | undefined;
}

export interface ArgumentParser<At> {
  /** The call of `parse_args`. */
  readonly at: At;
  readonly arguments: readonly Argument<At>[];
  readonly allowsPrefixes: boolean;
  /** `parse_known_args` */
  readonly ignoresUnknown: boolean;
}

export type Refusal<At> =
  | { readonly kind: "unknown flag" | "extra value"; readonly word: string }
  | { readonly kind: "ambiguous"; readonly word: string; readonly flags: readonly string[] }
  | { readonly kind: "missing"; readonly argument: Argument<At> }
  | {
      readonly kind: "too few values" | "takes no value" | "wrong type" | "not a choice";
      readonly word: string;
      readonly argument: Argument<At>;
    };

type Token<At> =
  | { readonly is: "value" | "unknown flag" | "unsure"; readonly word: string }
  | { readonly is: "ambiguous"; readonly word: string; readonly flags: readonly string[] }
  | { readonly is: "flag"; readonly word: string; readonly argument: Argument<At>; readonly attached?: string };

const isFlag = (name: string): boolean => name.startsWith("-");

export function flagsOf<At>(parser: ArgumentParser<At>): Map<string, Argument<At>> {
  return new Map(parser.arguments.flatMap((each) => each.names.filter(isFlag).map((flag) => [flag, each] as const)));
}

/** `-n5`, or `-vq` for `-v -q`. */
function shortFlags<At>(word: string, flags: ReadonlyMap<string, Argument<At>>): Token<At>[] {
  const tokens: Token<At>[] = [];
  for (let at = 1; at < word.length; at++) {
    const argument = flags.get(`-${word.charAt(at)}`);
    const rest = word.slice(at + 1);
    if (!argument || rest.startsWith("=")) return [{ is: "unsure", word }];
    if (argument.mostValues !== 0 && rest) return [...tokens, { is: "flag", word, argument, attached: rest }];
    tokens.push({ is: "flag", word, argument });
  }
  return tokens;
}

function tokensOf<At>(word: string, flags: ReadonlyMap<string, Argument<At>>, allowsPrefixes: boolean): Token<At>[] {
  if (word === "--") return [{ is: "unsure", word }];
  if (!isFlag(word) || word === "-") return [{ is: "value", word }];
  const [name = word, attached] = flags.has(word) ? [word] : word.split(/=(.*)/s);
  const isLong = word.startsWith("--");
  const longer = [...flags.keys()].filter((flag) => flag.startsWith(name));
  const matches = flags.has(name) ? [name] : isLong && !allowsPrefixes ? [] : longer;
  const [argument, ...others] = new Set(matches.map((flag) => flags.get(flag)));
  if (argument && !flags.has(name) && (!isLong || name === "--")) return [{ is: "unsure", word }];
  if (others.length > 0) return [{ is: "ambiguous", word: name, flags: matches }];
  if (argument) {
    const isOdd = attached === "" || (attached !== undefined && !isLong && argument.mostValues === 0);
    return [isOdd ? { is: "unsure", word } : { is: "flag", word: name, argument, ...(attached && { attached }) }];
  }
  if (!isLong && flags.has(word.slice(0, 2))) return shortFlags(word, flags);
  if (/^-\.?\p{Nd}/u.test(word)) {
    // Python 3.14 takes more spellings for a negative number.
    const isNumber = /^-(\d+|\d*\.\d+)$/.test(word) && ![...flags.keys()].some((flag) => /^-\.?\d/.test(flag));
    return [{ is: isNumber ? "value" : "unsure", word }];
  }
  return [word.includes(" ") ? { is: "value", word } : { is: "unknown flag", word: name }];
}

function checkValue<At>(word: string, argument: Argument<At>): Refusal<At>[] {
  const { type, choices } = argument;
  if (!type) return [];
  if (type !== "str" && !converts(word, type)) return [{ kind: "wrong type", word, argument }];
  const value = type === "str" ? word : Number(word.replaceAll("_", ""));
  return !choices || Number.isNaN(value) || choices.includes(value) ? [] : [{ kind: "not a choice", word, argument }];
}

function checkPositionals<At>(values: readonly string[], parser: ArgumentParser<At>): Refusal<At>[] {
  const positionals = parser.arguments.filter(({ names }) => !names.some(isFlag));
  const refusals: Refusal<At>[] = [];
  // After an argument of varying length, it depends on the version which value goes where.
  let [fewest, most] = [0, 0];
  for (const argument of positionals) {
    const takesRest = argument === positionals.at(-1) && !parser.ignoresUnknown;
    const taken = takesRest ? (argument.mostValues ?? values.length) : argument.fewestValues;
    const sure = fewest === most ? values.slice(fewest, fewest + taken) : [];
    refusals.push(...sure.flatMap((word) => checkValue(word, argument)));
    fewest += argument.fewestValues;
    most += argument.mostValues ?? Number.POSITIVE_INFINITY;
    if (argument.fewestValues > 0 && values.length < fewest) refusals.push({ kind: "missing", argument });
  }
  const extra = parser.ignoresUnknown ? undefined : values[most];
  return extra === undefined ? refusals : [...refusals, { kind: "extra value", word: extra }];
}

/** Every reason for which the parser refuses these words. */
export function refusalsOf<At>(parser: ArgumentParser<At>, words: readonly string[]): Refusal<At>[] {
  const flags = flagsOf(parser);
  const tokens = words.flatMap((word) => tokensOf(word, flags, parser.allowsPrefixes));
  if (tokens.some((token) => token.is === "unsure" || (token.is === "flag" && token.argument.exits))) return [];

  const refusals: Refusal<At>[] = [];
  const given = new Set<Argument<At>>();
  const values: string[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token<At>;
    const { word } = token;
    if (token.is === "ambiguous") refusals.push({ kind: "ambiguous", word, flags: token.flags });
    else if (token.is === "unknown flag" && !parser.ignoresUnknown) refusals.push({ kind: "unknown flag", word });
    else if (token.is === "value") values.push(word);
    else if (token.is === "flag") {
      const { argument, attached } = token;
      const own = attached === undefined ? [] : [attached];
      const most = attached === undefined ? (argument.mostValues ?? Number.POSITIVE_INFINITY) : 0;
      while (own.length < most && tokens[at + 1]?.is === "value") own.push(tokens[++at]?.word ?? "");
      given.add(argument);
      if (own.length < argument.fewestValues) refusals.push({ kind: "too few values", word, argument });
      else if (own.length > 0 && argument.mostValues === 0) refusals.push({ kind: "takes no value", word, argument });
      else for (const value of own) refusals.push(...checkValue(value, argument));
    }
  }
  // The values of a flag that was not understood would look like positional ones.
  const hasLostFlag = refusals.some(({ kind }) => kind === "unknown flag" || kind === "ambiguous");
  if (!hasLostFlag) refusals.push(...checkPositionals(values, parser));
  for (const argument of new Set(flags.values())) {
    if (argument.isRequired && !given.has(argument)) refusals.push({ kind: "missing", argument });
  }
  return refusals;
}
