// Which fields one node may have together.
import { names, quoted } from "../../findings/wording";
import {
  type Entry,
  entryOf,
  field,
  isNull,
  itemsOf,
  type Mapping,
  numberOf,
  repeatedEntries,
  scalarField,
  type Tree,
} from "../../source/tree";
import { BEHAVIOURS, FIELD_VERSIONS } from "./differences";
import { LOG_FIELDS, NODE_FIELDS, NODE_KINDS, type NodeKind, OPERATOR_SOURCES } from "./fields";
import { note, refuse, refuseInVersion, type Site } from "./notes";
import { lifted } from "./older-forms";
import { headOf } from "./record";

const KINDS_OF_FIELD = new Map(
  NODE_FIELDS.flatMap(({ kinds, fields }) => Object.keys(fields).map((name) => [name, kinds] as const)),
);

export const suitsKind = (name: string, kind: NodeKind): boolean => KINDS_OF_FIELD.get(name)?.includes(kind) ?? true;

const GIT_PINS = ["branch", "tag", "rev"];
const ORIGIN_FIELDS = new Set(["hub", "path_sha256", ...GIT_PINS]);
/** Every 1.x refuses these on a module node inside a module. The earlier releases ignore other fields there. */
const REFUSED_ON_NESTED_MODULE = ["args", "path_sha256", "git", "hub", ...GIT_PINS];

function holdsDefault({ key, value }: Entry): boolean {
  if (value.kind === "list") return value.items.length === 0;
  if (value.kind === "mapping") return value.entries.length === 0;
  return (
    isNull(value) ||
    (key.text === "restart_policy" && value.text === "never") ||
    (key.text === "max_restarts" && numberOf(value) === 0)
  );
}

function checkFieldsFit(node: Mapping, kind: NodeKind, site: Site): void {
  for (const entry of node.entries) {
    const name = entry.key.text;
    if (suitsKind(name, kind) || holdsDefault(entry)) continue;
    // A field that this version lacks is refused for that reason.
    if (!site.dora.knows(FIELD_VERSIONS.node, name)) continue;
    const ignoresAll = site.dora.has("ignoresFieldsOfOtherKinds");
    const isNested = kind === "module" && site.within && !ignoresAll;
    const wraps = kind === "operator" || kind === "operators" || kind === "custom";
    const ignored = isNested
      ? !REFUSED_ON_NESTED_MODULE.includes(name)
      : ignoresAll || (wraps && site.dora.has("ignoresFieldsBesideWrapper"));
    const inside = wraps && (/put|build|^send_|log_|pattern/.test(name) || (kind === "custom" && name === "args"));
    const later = isNested && ignored ? ", and later 1.x releases refuse it" : "";
    const moveIt =
      kind === "module"
        ? "Set it on the nodes inside the module, or remove it."
        : `Remove ${quoted(name)} from this node.`;
    note(site, ignored ? "FIELD_IGNORED" : "GRAPH_INVALID", {
      at: entry.key,
      detail: `dora ${ignored ? "ignores" : "refuses"} ${quoted(name)} on a node with ${quoted(kind)}${later}`,
      hint: inside ? `Move it inside ${quoted(kind)}, or remove it.` : moveIt,
    });
  }
}

function checkOrigin(node: Mapping, site: Site): void {
  if (!node.entries.some(({ key }) => ORIGIN_FIELDS.has(key.text))) return;
  const keyOf = (name: string) => entryOf(node, name)?.key ?? node;
  const pins = GIT_PINS.filter((name) => field(node, name));
  if (field(node, "hub")) {
    for (const name of ["path", "git", "build", ...pins].filter((each) => field(node, each))) {
      refuse(site, keyOf(name), `a \`hub\` node cannot have ${quoted(name)}`, `Remove ${quoted(name)}, or \`hub\`.`);
    }
  } else if (pins[1]) refuse(site, keyOf(pins[1]), `${names(pins)} exclude each other`, "Keep one of them.");
  else if (pins[0] && !field(node, "git")) {
    refuse(site, keyOf(pins[0]), `${quoted(pins[0])} needs \`git\``, `Add \`git\`, or remove ${quoted(pins[0])}.`);
  }
  const digest = scalarField(node, "path_sha256");
  if (digest && !(/^[\da-f]{64}$/i.test(digest.text) && /^https?:\/\//.test(scalarField(node, "path")?.text ?? ""))) {
    const hint = "Give 64 hexadecimal digits and an `http://` or `https://` path, or remove it.";
    refuse(site, digest, "dora will not start a node with this `path_sha256`", hint);
  }
}

/** `custom` had two forms, and no version takes both. */
function checkCustomForm(node: Mapping, site: Site): void {
  const entry = entryOf(node, "custom");
  const source = field(entry?.value, "source");
  if (!entry || !source) return;
  const hasPath = field(entry.value, "path") !== undefined;
  const { dora } = site;
  site.notes.need(BEHAVIOURS[hasPath ? "customHasPath" : "customHasNoPath"]);
  const isProgram = source.kind === "scalar" && source.text !== "Local";
  const isRefused = dora.has("customHasPath")
    ? !hasPath || isProgram
    : dora.has("customHasNoPath") && hasPath && !isProgram;
  if (!isRefused) return;
  const form = dora.has("customHasPath") ? "as `path`, beside `source: Local`" : "as `source`";
  const ported = lifted(entry, node, dora);
  refuseInVersion(site, entry.key, `${dora.name} wants the program of \`custom\` ${form}`, ported.hint, {
    isInPlace: true,
    isIndependent: true,
    remedies: () => [ported.remedy],
  });
}

/** The kinds that a node's fields give it. dora needs exactly one. */
export function checkKind(node: Mapping, site: Site): NodeKind[] {
  const kinds = NODE_KINDS.filter((kind) => field(node, kind));
  if (kinds.length === 0 && field(node, "hub")) kinds.push("path");
  const [kind, second] = kinds;
  if (second) {
    const at = entryOf(node, second)?.key ?? node;
    refuse(site, at, `a node is of one kind, but this one has ${names(kinds)}`, "Keep one, or make a node for each.");
    return kinds;
  }
  if (!kind && !site.vetted) {
    const others = ["operator", "operators", "ros2", "module", "hub"].filter((name) =>
      site.dora.offers(FIELD_VERSIONS.node, name),
    );
    const hint = `Add \`path\`, or one of ${names(others)}.`;
    refuse(site, scalarField(node, "id") ?? headOf(node), "the node does not say what to run", hint);
  }
  checkFieldsFit(node, kind ?? "path", site);
  if ((kind ?? "path") === "path") checkOrigin(node, site);
  if (kind === "custom") checkCustomForm(node, site);
  if (scalarField(node, "path")?.text === "dynamic" && field(node, "startup_timeout")) {
    const at = entryOf(node, "startup_timeout")?.key ?? node;
    const hint = "Remove `startup_timeout`, or give the node a program for dora to start.";
    refuse(site, at, "dora refuses `startup_timeout` with `path: dynamic`, because it does not start that node", hint);
  }
  return kinds;
}

/** The entry that names an operator's code: the first, when there are several. */
export function operatorSource(operator: Mapping, site: Site): Entry | undefined {
  const [first, ...others] = operator.entries.filter(({ key }) => Object.hasOwn(OPERATOR_SOURCES, key.text));
  if (!first) refuse(site, headOf(operator), "the operator names no code", "Add `python` or `shared-library`.");
  for (const { key } of others) {
    note(site, "FIELD_IGNORED", {
      at: key,
      detail: `dora drops ${quoted(key.text)}, because the operator has ${quoted(first?.key.text ?? "")} before it`,
      hint: "Keep one source in an operator.",
    });
  }
  return first;
}

export function checkLogFields(operators: readonly Tree[], site: Site): void {
  for (const name of Object.keys(LOG_FIELDS)) {
    const [first, second] = operators.flatMap((operator) => field(operator, name) ?? []);
    if (!first || !second) continue;
    const related = [{ message: "first set here", at: first }];
    const hint = "Set it on one; it holds for the node.";
    refuse(site, second, `only one operator of a node may set ${quoted(name)}`, hint, { related });
  }
}

/** dora starts both operators with one id, but an input finds only the first. Gives the others. */
export function repeatedOperators(operators: readonly Tree[], site: Site): Set<Tree> {
  const entries = operators.flatMap((value) => {
    const key = scalarField(value, "id");
    return key ? [{ key, value }] : [];
  });
  const repeats = repeatedEntries({ entries });
  for (const [earlier, { key, value }] of repeats) {
    if (!itemsOf(field(value, "outputs"))[0]) continue;
    note(site, "FIELD_IGNORED", {
      at: key,
      detail: `no input can read this operator, because an earlier one also has the id ${quoted(key.text)}`,
      hint: "Give each operator its own id.",
      related: [{ message: "dora finds this one", at: earlier.key }],
    });
  }
  return new Set(repeats.map(([, later]) => later.value));
}
