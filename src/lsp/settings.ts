// An editor has settings where the command line has flags.
import { namedDora } from "../dataflow/dora/dora";
import { COMMAND_LINE, type Commands } from "../findings/commands";
import { quoted } from "../findings/wording";
import type { Options } from "../workspace/options";
import { SETTING_NAMES, type SettingName, type Settings } from "./protocol";

interface Reader {
  readonly expected: string;
  /** Nothing for a value that is not allowed. */
  read(text: string): Options | undefined;
}

const READERS: Record<SettingName, Reader> = {
  root: { expected: "the path of a folder", read: (root) => ({ root }) },
  python: { expected: "the path of a Python or of its environment", read: (python) => ({ python }) },
  dora: {
    expected: "`auto`, `0`, `1` or a version of dora such as `0.3.13`",
    read: (dora) => (dora === "auto" ? {} : namedDora(dora, "flag") && { dora }),
  },
};

/** A value that is not allowed is left out, and gets a message. */
export function readSettings(settings: Settings): { options: Options; problems: string[] } {
  const options: Options = {};
  const problems: string[] = [];
  for (const name of SETTING_NAMES) {
    const value = settings[name] ?? "";
    if (value === "") continue;
    const { expected, read } = READERS[name];
    const isScalar = typeof value === "string" || typeof value === "number";
    const text = isScalar ? String(value) : JSON.stringify(value);
    const given = isScalar ? read(text) : undefined;
    Object.assign(options, given);
    if (!given) problems.push(`The setting \`graphvet.${name}\` is ignored: ${quoted(text)} is not ${expected}.`);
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
