import { basename, dirname, join } from "node:path";
import { nearNames } from "../../../findings/near-names";
import { isSlip } from "../../../findings/slips";
import { names, quoted } from "../../../findings/wording";
import { groupByEach, type NonEmpty } from "../../../graph/digraph";
import { foldersUpFrom, isAbsent, isInSubmodule, LONGEST_PATH } from "../../../project/folders";
import { ifKnown } from "../../../project/unknown";
import { Unreadable } from "../../../source/file";
import { under } from "../../../source/files";
import { memoize } from "../../../source/memo";
import type { EnvLayer, EnvValue } from "../../dora/env";
import { envOf, type Flow, type LocalProgram } from "../../model";
import { buildOf, mayWriteFiles } from "../../project/builds";
import { packages } from "../../project/launch";
import { sourceOf } from "../../project/sources";
import { startFolderOf } from "../../project/wrapper";
import { relocations } from "../../remedies/paths";
import { changeWord, wholeValue } from "../../remedies/words";
import { type DataflowRule, inNode } from "../../rule";
import { examplesIn, PLAIN } from "../../rule-examples";

const FILE_NAME = /[^/.]\.[a-z][a-z\d]{0,11}$/i;
/** A folder's name, then a file's. */
const IN_NAMED_FOLDER = /(?:^|\/)(?!\.\.?\/)[^/]+\/[^/]+$/;
const NOT_ONE_PATH = /[\s$:,;*{%]/;
const NAMES_A_RESULT = /(^|_)(OUT|OUTPUT|SAVE|DEST|LOG)(_|$)/i;
const KNOWS_OWN_FOLDER = /__file__|CARGO_MANIFEST_DIR|current_exe|chdir|set_current_dir/;

function namesFile({ text, key }: EnvValue, flow: Flow): boolean {
  if (text.length > LONGEST_PATH || NOT_ONE_PATH.test(text)) return false;
  return FILE_NAME.test(text) && !NAMES_A_RESULT.test(key.text) && key.text !== flow.policy.env.turn_plan;
}

/** Code may look for a file beside itself, or above. */
function mayFindItself(path: string, program: LocalProgram, flow: Flow): boolean {
  const { files } = flow.setting;
  return (ifKnown(sourceOf(program, flow))?.files ?? []).some((source) => {
    if (!foldersUpFrom(dirname(source), flow.project.folder).some((folder) => files.kind(join(folder, path))))
      return false;
    const file = files.read(source);
    return file instanceof Unreadable || KNOWS_OWN_FOLDER.test(file.text);
  });
}

function isMissingFor({ text }: EnvValue, program: LocalProgram, flow: Flow): boolean {
  const path = under(startFolderOf(program, flow), text);
  if (!isAbsent(path, flow.setting.files) || program.node.isRemote || isInSubmodule(path, flow.project)) return false;
  return !mayWriteFiles(buildOf(program, flow)) && !mayFindItself(text, program, flow);
}

/** The files beside the missing one whose names differ from it by a slip. `.jsonl` is no slip for `.json`. */
function nearFiles(text: string, from: string, { setting: { files } }: Flow): string[] {
  const [name, folder] = [basename(text), dirname(under(from, text))];
  return nearNames(name, files.list(folder))
    .filter((each) => isSlip(name, each) && !each.startsWith(name) && !name.startsWith(each))
    .filter((each) => files.kind(join(folder, each)) === "file")
    .map((each) => text.slice(0, -name.length) + each);
}

/** Each value that looks like a file's path, with the programs that receive it. */
function receiversOf(flow: Flow): Map<EnvValue, NonEmpty<LocalProgram>> {
  const pathsIn = memoize((layer: EnvLayer) => [...layer.values()].filter((value) => namesFile(value, flow)));
  return groupByEach(flow.localPrograms, ({ node }) =>
    [...node.written.env, ...node.scope.env].flatMap(pathsIn).filter((value) => envOf(node, value.key.text) === value),
  );
}

export const envFileMissing: DataflowRule = {
  code: "ENV_FILE_MISSING",
  severity: "warning",
  summary: "An env value names a file that the project keeps somewhere else, or under a similar name",
  why: "A node starts in the dataflow's folder, wherever dora was started. It then fails to open the file, or quietly uses its defaults.",
  remedy: "Write the path from the dataflow's folder.",
  examples: examplesIn(
    "plain",
    `${PLAIN}    env: {LIMITS: meter/settings/limits.toml}\n`,
    "meter/settings",
    "settings",
  ),
  *check(flow) {
    for (const [entry, programs] of receiversOf(flow)) {
      const { key, value, text } = entry;
      const [first] = programs;
      if (value.kind !== "scalar" || !programs.every((program) => isMissingFor(entry, program, flow))) continue;
      const from = startFolderOf(first, flow);
      const fits = (path: string): boolean => basename(dirname(path)) === basename(dirname(text));
      const sought = { written: text, from, kind: "file" as const, fits };
      const { paths } = IN_NAMED_FOLDER.test(text) ? packages().pathsWithSameName(sought, flow.project) : { paths: [] };
      const near = paths.length === 0 ? nearFiles(text, from, flow) : [];
      if (near.length > 0) {
        yield {
          ...inNode(first.node, value),
          detail: `${quoted(key.text)} names ${quoted(text)}, which is not there, but ${names(near)} is`,
          hint: "Correct the file's name.",
          remedies: () => near.flatMap((path) => changeWord(wholeValue(value), path, "spelling")),
        };
      }
      if (paths.length === 0) continue;
      yield {
        ...inNode(first.node, value),
        detail: `${quoted(key.text)} names ${quoted(text)}, which is not there from the node's working directory, but the project has ${names(paths)}`,
        hint: "Write the path from the dataflow's folder, or from the node's `working_dir` where it has one.",
        remedies: () => relocations(wholeValue(value), { from, kind: "file", fits }, flow),
      };
    }
  },
};
