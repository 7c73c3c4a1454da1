import { quoted } from "../../findings/wording";
import type { Files } from "../../source/files";
import type { CodeStart } from "../code-start";
import type { Unknown } from "../unknown";
import { moduleFile } from "./modules";

/** A command, and the `module:function` that it calls. */
export type EntryPoint = readonly [name: string, reference: string];

/** The `key = value` lines of one section of an INI file. An indented line continues the value before it. */
export function iniSection(text: string, wanted: string): Map<string, string> {
  const values = new Map<string, string>();
  let section: string | undefined;
  let open: { key: string; indent: number } | undefined;
  for (const line of text.split(/\r?\n/)) {
    const indent = line.search(/\S/);
    const content = line.trim();
    if (indent < 0 || /^[#;]/.test(content)) continue;
    if (open && indent > open.indent) values.set(open.key, `${values.get(open.key)}\n${content}`);
    else if (content.startsWith("[")) [section, open] = [content.slice(1, -1).trim(), undefined];
    else if (section === wanted) {
      const [key, value] = splitAtEquals(content);
      open = { key, indent };
      values.set(key, value);
    }
  }
  return values;
}

export function splitAtEquals(line: string): [key: string, value: string] {
  const at = line.indexOf("=");
  return at < 0 ? [line.trim(), ""] : [line.slice(0, at).trim(), line.slice(at + 1).trim()];
}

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
