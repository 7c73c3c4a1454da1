// An editor has settings where the command line has flags.
import { namedDora } from "../dataflow/dora/dora";
import { COMMAND_LINE, type Commands } from "../findings/commands";
import { quoted } from "../findings/wording";
import type { Options } from "../workspace/options";
import { SETTING_NAMES, type SettingName, type Settings } from "./protocol";

const EXPECTED: Record<SettingName, string> = {
  root: "the path of a folder",
  python: "the path of a Python or of its environment",
  dora: "`auto`, `0`, `1` or a version of dora such as `0.3.13`",
};

/** A value that is not allowed is left out, and gets a message. */
export function readSettings(settings: Settings): { options: Options; problems: string[] } {
  const options: Options = {};
  const problems: string[] = [];
  for (const name of SETTING_NAMES) {
    const value = settings[name] ?? "";
    if (value === "" || (name === "dora" && value === "auto")) continue;
    const isScalar = typeof value === "string" || typeof value === "number";
    const text = isScalar ? String(value) : JSON.stringify(value);
    if (isScalar && (name !== "dora" || namedDora(text, "flag"))) options[name] = text;
    else problems.push(`The setting \`graphvet.${name}\` is ignored: ${quoted(text)} is not ${EXPECTED[name]}.`);
  }
  return { options, problems };
}

/** Where an editor's user sets what a flag sets. */
const IN_PLACE_OF_FLAG = new Map([
  ...SETTING_NAMES.map((name) => [`--${name}`, `the setting \`graphvet.${name}\``] as const),
  ["--embodiment", "`embodiment` in graphvet.toml"],
  ["--hub-index", "`hub_index` in graphvet.toml"],
  ["--dotenv", "`dotenv` in graphvet.toml"],
]);

export const EDITOR_COMMANDS: Commands = {
  ...COMMAND_LINE,
  option: (flag) => IN_PLACE_OF_FLAG.get(flag) ?? COMMAND_LINE.option(flag),
};
