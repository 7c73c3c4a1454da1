// The order of the offers, and the start of a new node.
import { expect, test } from "vitest";
import { editorOn } from "../support/editor.mjs";

const FIRST = "nodes:\n  - id: camera\n    path: dynamic\n    outputs:\n      - image\n";
const AFTER_SPACE = { triggerKind: 2, triggerCharacter: " " };

test("a new node starts with `id`, and the usual fields come before their rarer namesakes", async () => {
  const editor = await editorOn({ "g.yml": FIRST });
  await editor.open("g.yml");
  const firstOffer = async (marked, context) => {
    await editor.change("g.yml", { text: marked.replace("‸", "") });
    const typed = /\w*(?=‸)/.exec(marked)[0];
    const offers = await editor.at("completion", "g.yml", marked, { context });
    const sorted = offers.toSorted((a, b) => a.sortText.localeCompare(b.sortText));
    return sorted.find(({ label }) => label.startsWith(typed))?.label;
  };
  const unindented = FIRST.replaceAll("\n  ", "\n");
  const sameIndent = FIRST.replace("      - image", "    - image");
  const starts = [`${FIRST}  - ‸`, `${FIRST}  - ‸\n`, `${unindented}- ‸\n`, `${sameIndent}  - ‸\n`, "nodes:\n  - ‸\n"];
  for (const marked of [...starts, `${FIRST}\n  - ‸\n\n  - id: plot\n    path: dynamic\n`]) {
    expect(await firstOffer(marked), marked).toBe("id");
    expect(await firstOffer(marked, AFTER_SPACE), marked).toBe("id");
  }
  expect(await firstOffer("nodes:\n  - i‸\n")).toBe("id");
  expect(await firstOffer(`${FIRST}  - id: plot\n    pa‸\n`)).toBe("path");
  expect(await firstOffer(`${FIRST}  - id: plot\n    inp‸\n`)).toBe("inputs");
  expect(await firstOffer(`${FIRST}  - id: plot\n    operator:\n      out‸\n`)).toBe("outputs");
  expect(await firstOffer(`${FIRST}      - ‸\n`)).toBeUndefined();
});
