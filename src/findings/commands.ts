// A hint may tell its reader to use graphvet again. A person does that with a command, and an agent with a tool.
import { quoted } from "./wording";

export interface SearchQuery {
  readonly provides?: string | undefined;
  readonly embodiment?: string;
}

/** Each is a part of a sentence, and starts in lower case. */
export interface Commands {
  option(flag: `--${string}`): string;
  searchRegistry(query?: SearchQuery): string;
  /** With no code, the list of rules. */
  explain(code?: string): string;
  /** An order, with its verb. */
  readonly writeTurnPlan: string;
}

export const COMMAND_LINE: Commands = {
  option: quoted,
  searchRegistry: (query = {}) =>
    quoted(
      ["graphvet registry search", ...Object.entries(query).map(([name, value]) => `--${name} ${value}`)].join(" "),
    ),
  explain: (code) => quoted(code ? `graphvet explain ${code}` : "graphvet explain"),
  writeTurnPlan: "run `graphvet validate --write-turn-plan`",
};
