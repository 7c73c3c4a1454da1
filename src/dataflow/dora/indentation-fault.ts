import { certain } from "../../findings/rule";
import { capitalize, count, quoted } from "../../findings/wording";
import { enclosingLines, opensBlock } from "../../source/outline";
import type { Shift } from "../../source/reindent";
import type { Reading } from "./misplaced";
import type { FlowFault, Site } from "./notes";

export function indentationFault(shift: Shift, { nodes, tree: { file } }: Reading, site: Site): FlowFault {
  const { first, last, by, parent, isUnderKey, edits } = shift;
  const start = first.start + first.column;
  const name = first.isItem ? "this list item" : quoted(first.key ?? "");
  const owner = enclosingLines(file, first.number).find((line) => line.column < first.indent);
  const wrongOwner =
    owner && !first.isItem && opensBlock(owner) && owner.number !== parent?.number ? owner.key : undefined;
  let detail = `${name} is indented under an input that has no \`source\` key`;
  if (by < 0) detail = `${name} is indented too far${wrongOwner ? `, so it is under ${quoted(wrongOwner)}` : ""}`;
  if (by > 0)
    detail = `${name} is not indented enough${isUnderKey && parent?.key ? `: it belongs under ${quoted(parent.key)}` : ""}`;
  const lines = last === first ? "this line" : `lines ${first.number} to ${last.number}`;
  const steps = [
    edits[0] && edits[0].start < first.start ? `write the source of ${quoted(parent?.key ?? "")} as \`source: …\`` : "",
    by > 0 ? `indent ${lines} by ${count(by, "more space")}` : "",
    by < 0 ? `indent ${lines} by ${count(-by, "space")} less` : "",
  ];
  const title = steps.filter(Boolean).join(", and ");
  const node = nodes.findLast(({ tree }) => tree.start <= start);
  const id = node && (parent || first.isItem) && (site.within ? `${site.within.id}.${node.id}` : node.id);
  return {
    subject: id ? { node: id } : site.subject,
    within: site.within,
    at: file.span(start, start + (first.key ?? first.value).length),
    detail,
    hint: `${capitalize(title)}.`,
    remedies: () => [certain(title, edits)],
  };
}
