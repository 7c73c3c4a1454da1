import { examplePair } from "../../../findings/rule";
import { quoted } from "../../../findings/wording";
import { placeOfKey } from "../../../source/toml";
import { REGISTRY } from "../../registry/registry";
import type { RegistryRule } from "../../rule";

export const vocabularyEntry: RegistryRule = {
  code: "VOCABULARY_ENTRY_INVALID",
  reportedAs: "GRAPH_INVALID",
  severity: "error",
  summary: "A schema is not a table of exactly `arrow` and `shape`",
  why: "The vocabulary says what bytes a port carries. An entry without both keys does not, and another key is never read.",
  remedy: "Give the entry `arrow` and `shape`, as text, and no other key.",
  examples: {
    ...examplePair('[spare_image]\narrow = "UInt8"\nshape = "[h, w]"\n', "shape", "size"),
    setup: { file: "registry/schema/schemas.toml", appends: true },
  },
  *check({ vocabulary }) {
    if (!vocabulary) return;
    for (const [name, entry] of vocabulary.entries) {
      const fields = typeof entry === "object" && entry !== null ? Object.entries(entry) : [];
      const texts = fields.filter(([key, value]) => (key === "arrow" || key === "shape") && typeof value === "string");
      if (fields.length === 2 && texts.length === 2) continue;
      yield {
        subject: REGISTRY,
        at: placeOfKey(vocabulary.file, [name]),
        detail: `the schema ${quoted(name)} is not a table of exactly \`arrow\` and \`shape\``,
        hint: "Give it those two keys, as text, and no other.",
      };
    }
  },
};
