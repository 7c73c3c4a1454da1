import { BYTE_ORDER_MARK } from "../../../source/file";
import { entriesOf, type Tree } from "../../../source/tree";
import { parseYaml } from "../../../source/yaml";
import { graphFilesOf } from "../../model";
import type { DataflowRule } from "../../rule";
import { PLAIN } from "../../rule-examples";

const EXAMPLE = `strict_types: false\n${PLAIN}`;

export const byteOrderMark: DataflowRule = {
  code: "BYTE_ORDER_MARK",
  severity: "warning",
  summary: "A byte order mark makes dora see two documents",
  why:
    "When the mark (U+FEFF, which is invisible) stands directly before the first key, dora counts it as indentation. " +
    "It then takes the next top-level key for a second document, and refuses the file.",
  remedy: "Save the file as UTF-8 without a byte order mark, or start it with a comment.",
  examples: { bad: BYTE_ORDER_MARK + EXAMPLE, good: EXAMPLE, setup: { project: "plain" } },
  *check(flow) {
    for (const file of graphFilesOf(flow)) {
      const [first, second] = file.hasByteOrderMark ? entriesOf(parseYaml(file) as Tree) : [];
      if (first?.key.start !== 0 || !second) continue;
      yield {
        subject: { node: file.name },
        at: first.key,
        detail: "a byte order mark stands before this key, so dora takes the next top-level key for a second document",
        hint: "Save the file as UTF-8 without a byte order mark, or put a comment on its first line.",
      };
    }
  },
};
