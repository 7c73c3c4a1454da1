import { quoted } from "../../findings/wording";
import type { Files } from "../../source/files";
import type { CodeStart } from "../code-start";
import type { Unknown } from "../unknown";
import { moduleFile } from "./modules";

/** A command, and the `module:function` that it calls. */
export type EntryPoint = readonly [name: string, reference: string];

export function startOfEntryPoint(
  reference: string,
  importFolders: readonly string[],
  files: Files,
): CodeStart | Unknown {
  const [module = "", entry] = reference.split(/[:[]/).map((part) => part.trim());
  const path = moduleFile(module, importFolders, files);
  if (!path)
    return { reason: `the module ${quoted(module)} of its entry point is not in its package; correct the entry point` };
  return { language: "python", files: [path], importFolders, isOperator: false, ...(entry && { entry }) };
}
