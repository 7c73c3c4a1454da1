import type { Unknown } from "../../project/unknown";
import { memoize } from "../../source/memo";
import { envOf, type Flow, type FlowNode } from "../model";

/** The readers of package files, and the search. A graph of plain scripts never loads them. */
export const packages = memoize(() => require("../../project/packages") as typeof import("../../project/packages"));

/** Set where a variable chooses uv's project or working directory in place of the flags. */
export const uvMovedFor = memoize((node: FlowNode, { setting }: Flow): Unknown | undefined => {
  const isSet = (name: string): boolean => envOf(node, name) !== undefined || setting.variable(name) !== undefined;
  const name = ["UV_PROJECT", "UV_WORKING_DIR", "UV_WORKING_DIRECTORY"].find(isSet);
  return name
    ? { reason: `\`${name}\` is set, and is not followed; give uv \`--project\` or \`--directory\`` }
    : undefined;
});
