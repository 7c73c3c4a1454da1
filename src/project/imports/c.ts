import { dirname, join } from "node:path";
import type { Collector } from "./collector";

const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*(?:"([^"\n]+)"|<([^>\n]+)>)/gm;
/** What these declare is known already. */
const DORA_HEADER = /(^|\/)(node_api|operator_(api|types)|dora-(node|operator)-api|dora-ros2-bindings|cxx)\.h$/;

/** Follows the headers that the project holds. Any other is a library's. */
export function followIncludes(collector: Collector): void {
  for (const file of collector.found) {
    for (const [, quoted, angled = ""] of file.text.matchAll(INCLUDE)) {
      const name = quoted ?? angled;
      if (DORA_HEADER.test(name)) continue;
      const folders = [...(quoted ? [dirname(file.path)] : []), ...collector.start.importFolders];
      const path = folders.map((folder) => join(folder, name)).find((each) => collector.isFile(each));
      if (path) collector.add(path);
    }
  }
}
