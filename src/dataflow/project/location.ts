import { resolve } from "node:path";
import { projectAround } from "../../project/folders";
import type { Unknown } from "../../project/unknown";
import { memoize } from "../../source/memo";
import { entriesOf, field } from "../../source/tree";
import { derived, envOf, type Flow, type FlowNode } from "../model";
import { deployField } from "../programs";

export const projectOf = derived(({ folder, setting }) => projectAround(folder, setting.cwd, setting.files));

/** The readers of package files, and the search. A graph of plain scripts never loads them. */
export const packages = memoize(() => require("../../project/packages") as typeof import("../../project/packages"));

/** Where a node is built and started. */
export function workingFolderOf(node: FlowNode, flow: Flow): string {
  const named = deployField(node, "working_dir");
  return named ? resolve(flow.folder, named.text) : flow.folder;
}

/** Its files may be on the other machine only, so nothing is missing for it here. */
export function isRemote(node: FlowNode): boolean {
  const deploy = node.written.deploy ?? node.scope.deploy;
  return field(deploy, "machine") !== undefined || entriesOf(field(deploy, "labels")).length > 0;
}

/** Set where a variable chooses uv's project or working directory in place of the flags. */
export function uvMovedFor(node: FlowNode, { setting }: Flow): Unknown | undefined {
  const isSet = (name: string): boolean => envOf(node, name) !== undefined || setting.variable(name) !== undefined;
  const name = ["UV_PROJECT", "UV_WORKING_DIR", "UV_WORKING_DIRECTORY"].find(isSet);
  return name
    ? { reason: `\`${name}\` is set, and is not followed; give uv \`--project\` or \`--directory\`` }
    : undefined;
}
