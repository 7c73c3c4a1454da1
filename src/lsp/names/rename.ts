// A rename is tried in memory first, like a fix. It is refused unless each name still means what it meant.

import { valuesIn } from "../../dataflow/dora/env";
import { isNodeId, isPortName } from "../../dataflow/dora/ids";
import { count, names, quoted } from "../../findings/wording";
import { groupBy } from "../../graph/digraph";
import { type Edit, normalize, Revision } from "../../source/edits";
import type { SourceFile, Span } from "../../source/file";
import { MAX_NAME_LENGTH } from "../../source/limits";
import { rewrite } from "../../source/restyle";
import { Refusal } from "../workspace-edit";
import { type Definition, isAlias, keyOf, type Mention } from "./mention";
import type { Reading, Usage } from "./usage";

function whyInvalid({ kind }: Definition, name: string): string | undefined {
  if (name.length > MAX_NAME_LENGTH) return `A name has at most ${MAX_NAME_LENGTH} characters.`;
  if (kind === "label") {
    const isValid = name !== "" && name === name.trim() && !name.includes(",");
    return isValid ? undefined : "A label is not empty, and has no comma and no space at either end.";
  }
  if (kind === "node") {
    const rule = "A node id has only ASCII letters, digits, `_`, `-` and `.`, with no `.` first, and is not `dora`.";
    return isNodeId(name) ? undefined : rule;
  }
  const rule = "A port's name has only ASCII letters, digits, `_`, `-` and `.`, with single slashes between them.";
  return isPortName(name) ? undefined : rule;
}

function isTaken(old: Definition, name: string, { readings }: Usage): boolean {
  const isRival = ({ of }: Mention): boolean =>
    of.name === name && of.kind === old.kind && keyOf(of.owner) === keyOf(old.owner);
  return readings.some(({ mentions }) => mentions.some(isRival));
}

function editsFor(mentions: readonly Mention[], name: string): Edit[] | undefined {
  // Each graph has read its modules for itself, but one file's edits must name one `SourceFile`.
  const files = new Map(mentions.map(({ scalar: { file } }) => [file.path, file]));
  const edits = [...groupBy(mentions, ({ scalar }) => keyOf(scalar)).values()].map((inScalar) => {
    const { scalar } = inScalar[0];
    let [text, copied] = ["", 0];
    for (const { of, offset } of inScalar.toSorted((a, b) => a.offset - b.offset)) {
      text += scalar.text.slice(copied, offset) + name;
      copied = offset + of.name.length;
    }
    const written = isAlias(scalar) ? { ...scalar, style: "plain" as const } : scalar;
    return { ...rewrite(written, text + scalar.text.slice(copied)), file: files.get(scalar.file.path) as SourceFile };
  });
  return normalize(edits);
}

function keepsMeaning(before: Reading, revision: Revision, old: Definition, name: string): boolean {
  const after = before.again(revision.files);
  if (!after || after.refusals > before.refusals) return false;
  const found = new Set(after.mentions.map(({ of, scalar }) => JSON.stringify([keyOf(scalar), keyOf(of.at), of.name])));
  const moved = (span: Span): string => keyOf({ ...span, start: revision.startOf(span) });
  return before.mentions.every(({ of, scalar }) =>
    found.has(JSON.stringify([moved(scalar), moved(of.at), keyOf(of.at) === keyOf(old.at) ? name : of.name])),
  );
}

export function renameEdits(old: Definition, name: string, usage: Usage): Edit[] | Refusal {
  if (name === old.name) return [];
  const invalid = whyInvalid(old, name);
  if (invalid) return new Refusal(invalid);
  if (isTaken(old, name, usage)) return new Refusal(`Another ${old.kind} here is already named ${quoted(name)}.`);
  const [broken] = usage.unreadable;
  if (broken)
    return new Refusal(`${quoted(broken.at.file.name)} may use this name, but cannot be read: ${broken.detail}.`);
  // An alias follows its anchor. It is written out only if the anchor is not renamed too.
  for (const mentions of [usage.mentions.filter(({ scalar }) => !isAlias(scalar)), usage.mentions]) {
    const edits = editsFor(mentions, name);
    const revision = edits && new Revision(edits);
    if (revision && usage.readings.every((reading) => keepsMeaning(reading, revision, old, name))) return edits;
  }
  return new Refusal(
    `Renaming ${quoted(old.name)} to ${quoted(name)} would change what another name means, through an alias or a module. Edit it by hand.`,
  );
}

/** The keys of env values that equal the old name, but are not known to mean it. */
function lookalikes(old: Definition, { readings, mentions }: Usage): Set<string> {
  const renamed = new Set(mentions.map(({ scalar }) => keyOf(scalar)));
  const layers = readings.flatMap(({ flow }) =>
    flow ? [flow.topEnv, ...flow.nodes.flatMap((node) => node.written.env)] : [],
  );
  const left = valuesIn(layers).filter(({ text, value }) => text === old.name && !renamed.has(keyOf(value)));
  return new Set(left.map(({ key }) => key.text));
}

/** What the user must still do. Nothing for a name that only graphs know. */
export function renameNotice(old: Definition, name: string, usage: Usage): string | undefined {
  if (name === old.name || old.kind === "label" || old.kind === "input") return undefined;
  const hasRegistry = usage.readings.some(({ flow }) => flow?.setting.registry);
  const keys = lookalikes(old, usage);
  const done = `${quoted(old.name)} becomes ${quoted(name)} in ${count(usage.mentions.length, "place")}.`;
  const code = `The code is not edited${hasRegistry ? ", nor is the registry" : ""}: change the name there too, if it is used.`;
  if (keys.size === 0) return `${done} ${code}`;
  return `${done} ${code} The env value of ${names(keys)} is left as it is, since it may mean something else.`;
}
