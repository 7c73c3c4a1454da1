// A first draft often has another word for a key or a value: `id` for `label`, `campaign` for `bridge_campaign`.
// Each such word is rejected once, and the rules then judge the campaign as if it were corrected.
import { nearNames } from "../findings/near-names";
import type { Remedy } from "../findings/rule";
import { count, quoted } from "../findings/wording";
import { groupBy, type NonEmpty } from "../graph/digraph";
import { rewrite } from "../source/restyle";
import {
  type Entry,
  entryOf,
  itemsOf,
  type List,
  type Mapping,
  numberOf,
  type Scalar,
  type Tree,
} from "../source/tree";
import { type Correction, numbersAsText, objectAsList, type Reshaped, textAsObject } from "./draft-shapes";
import { dependenciesIn, isString, slot, withEntry } from "./fields";
import { DEFAULT_INPUT_MODE, isFolding, KEYS, ROLES } from "./format";
import { isKeySynonym, synonymIn, valueMeant } from "./synonyms";

interface Change {
  readonly code: string;
  /** None for a change that is not a fault by itself, and is only made along with others like it. */
  readonly target: string | undefined;
  readonly at: Scalar;
  readonly field: string;
  /** The right value. Without one, the key is what changes, to `field`. */
  readonly value?: string;
}

type Field = readonly [key: string, code: string, target: string, fits?: (value: Tree) => boolean];

const isNodeList = (value: Tree): boolean => itemsOf(value).some((item) => item.kind === "mapping");
const isRole = (value: Tree): boolean =>
  isString(value) && ROLES.includes(valueMeant("role", value.text) ?? value.text.trim());

const CAMPAIGN_FIELDS: readonly Field[] = [
  ["schema_version", "CR001", "campaign", (value) => value.kind === "scalar"],
  ["kind", "CR002", "campaign"],
  ["campaign_id", "CR003", "campaign_id"],
  ["intent", "CR004", "intent"],
  ["plan_path", "CR005", "plan_path", (value) => isString(value) && /\/|\.\w+$/.test(value.text)],
  ["nodes", "CR017", "nodes", isNodeList],
];
const INNER_FIELDS = {
  barrier: [
    ["group_label", "CR006", "barrier.group_label"],
    ["description", "CR007", "barrier.description"],
  ],
  continuation: [
    ["packet_schema", "CR008", "continuation.packet_schema"],
    ["next_action", "CR009", "continuation.next_action"],
  ],
} satisfies Record<string, readonly Field[]>;
const LABEL: Field = ["label", "CR017", "nodes", (value) => isString(value) || numberOf(value) !== undefined];

const textOf = (owner: Tree, key: string): string | undefined => slot(owner, key).text;

/** A field that is there, or is misspelt, has no synonym: the other word is then the user's own key. */
function lacks(owner: Mapping, key: string, known: readonly string[]): boolean {
  const isMisspelt = ({ key: { text } }: Entry): boolean =>
    nearNames(text, known).includes(key) && !isKeySynonym(text, key);
  return !entryOf(owner, key) && !owner.entries.some(isMisspelt);
}

class Corrector {
  readonly changes: Change[] = [];
  readonly corrections: Correction[] = [];

  campaign(written: Mapping): Mapping {
    let tree = this.#fields(written, CAMPAIGN_FIELDS, KEYS.campaign);
    for (const name of ["barrier", "continuation"] as const) {
      const entry = entryOf(tree, name);
      const inner = entry && this.#reshaped(textAsObject(name, entry.value), entry.value);
      if (!entry || inner?.kind !== "mapping") continue;
      tree = withEntry(tree, entry, { value: this.#fields(inner, INNER_FIELDS[name], KEYS[name]) });
    }
    const entry = entryOf(tree, "nodes");
    const list = entry && this.#reshaped(objectAsList(entry.value), entry.value);
    return entry && list?.kind === "list" ? withEntry(tree, entry, { value: this.#nodes(list) }) : tree;
  }

  #reshaped<T>(reshaped: Reshaped<T> | undefined, written: T): T {
    if (reshaped) this.corrections.push(reshaped);
    return reshaped?.tree ?? written;
  }

  #fields(written: Mapping, fields: readonly Field[], known: readonly string[]): Mapping {
    return fields.reduce((owner, field) => this.#value(this.#key(owner, field, known), field), written);
  }

  #key(owner: Mapping, [field, code, target, fits = isString]: Field, known: readonly string[]): Mapping {
    const entry = lacks(owner, field, known) ? synonymIn(owner, field, fits) : undefined;
    return entry ? this.#renamed(owner, entry, { code, target, field }) : owner;
  }

  #renamed(owner: Mapping, entry: Entry, change: Omit<Change, "at">): Mapping {
    this.changes.push({ ...change, at: entry.key });
    return withEntry(owner, entry, { key: { ...entry.key, text: change.field } });
  }

  #value(owner: Mapping, [field, code, target]: Field): Mapping {
    const entry = entryOf(owner, field);
    if (!entry || !isString(entry.value)) return owner;
    const value = valueMeant(field, entry.value.text);
    if (value === undefined) return owner;
    this.changes.push({ code, target, field, value, at: entry.value });
    return withEntry(owner, entry, { value: { ...entry.value, text: value } });
  }

  #nodes(list: List): List {
    const each = (items: readonly Tree[], correct: (node: Mapping, name: string) => Mapping): Tree[] =>
      items.map((node, index) =>
        node.kind === "mapping" ? correct(node, textOf(node, "label") || `nodes[${index}]`) : node,
      );
    const keyed = each(list.items, (node) => this.#key(node, LABEL, KEYS.node));
    const labelled = this.#reshaped(numbersAsText(keyed), keyed);
    const labels = new Set(labelled.map((node) => textOf(node, "label")));
    const namesNodes = (value: Tree): boolean => dependenciesIn(value).some(({ label }) => labels.has(label));
    const used = new Set<string>();
    const folding = each(labelled, (written, name) => {
      let node = this.#fields(written, [["role", "CR020", name, isRole]], KEYS.node);
      node = this.#value(node, ["input_mode", "CR015", name]);
      if ((textOf(node, "input_mode") ?? DEFAULT_INPUT_MODE) !== DEFAULT_INPUT_MODE)
        node = this.#key(node, ["input_mode_rationale", "CR016", name], KEYS.node);
      if (!isFolding(textOf(node, "role"))) return node;
      const corrected = this.#key(node, ["depends_on", "CR011", name, namesNodes], KEYS.node);
      if (corrected !== node) used.add(this.changes.at(-1)?.at.text ?? "");
      return corrected;
    });
    // A probe needs no dependency, so its key is known to mean one only from the other nodes.
    const items = each(folding, (node) => {
      const entry = used.size > 0 && node.entries.find(({ key }) => used.has(key.text));
      const fits = entry && (namesNodes(entry.value) || (entry.value.kind === "list" && !entry.value.items[0]));
      if (!fits || !lacks(node, "depends_on", KEYS.node)) return node;
      return this.#renamed(node, entry, { code: "CR011", target: undefined, field: "depends_on" });
    });
    return { ...list, items };
  }
}

/** The same word gets one fix for all its places, and one rejection for each target. */
function rejections(same: NonEmpty<Change>): Correction[] {
  const [{ at: first, field, value }] = same;
  const [written, meant] = [quoted(first.text.trim()), quoted(value ?? field)];
  const remedy = (): Remedy => ({
    title: `change ${written} to ${meant}${same[1] ? ` in ${count(same.length, "node")}` : ""}`,
    edits: same.map(({ at }) => rewrite(at, value ?? field)),
    evidence: "certain",
  });
  const detail = value
    ? `${quoted(field)} is ${written}, but the format calls that ${meant}`
    : `the key ${written} is ignored: the format calls it ${meant}`;
  const targets = [...groupBy(same, ({ target }) => target)].flatMap(([target, [change]]) =>
    target === undefined ? [] : [{ ...change, target }],
  );
  return targets.map(({ code, target, at }, index) => ({
    code,
    target,
    fault: { at, detail, hint: `Change ${written} to ${meant}.`, ...(index === 0 && { remedies: () => [remedy()] }) },
  }));
}

/** The corrected tree keeps the places of the written one. It differs only when there is a correction. */
export function readDraft(written: Mapping): { tree: Mapping; corrections: Correction[] } {
  const corrector = new Corrector();
  const tree = corrector.campaign(written);
  const groups = groupBy(corrector.changes, ({ field, value, at }) => `${field} ${value} ${at.text}`);
  return { tree, corrections: [...corrector.corrections, ...[...groups.values()].flatMap(rejections)] };
}
