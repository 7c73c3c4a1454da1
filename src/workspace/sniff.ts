// Tells graphs from the other YAML and JSON files of a project.
import { basename } from "node:path";
import { KIND } from "../campaign/format";
import { nearNames } from "../findings/near-names";
import { type SourceFile, Unreadable } from "../source/file";
import { parseJsonOnDemand } from "../source/json-on-demand";
import { type Entry, entriesOf, entryOf, field, itemsOf, scalarField, type Tree } from "../source/tree";
import { parseYaml } from "../source/yaml";
import { type Dialect, seemsLike } from "./dialect";

const DORA_TOP_LEVEL =
  /^(nodes|env|(_unstable_)?(deploy|debug)|health_check_interval|strict_types|exit_when_nodes_finish|type_rules|communication|daemon_config)$/;
const DORA_NODE_FIELD = /^(path|operators?|custom|ros2|module|hub|git|inputs|outputs)$/;
/** Fields of a node that do not make it one, since they name no program and no port. */
const DORA_PLAIN_FIELD = /^(id|name|description|env|args|restart_\w+|send_\w+_as|cpu_affinity|(_unstable_)?deploy)$/;
const USUAL_FIELDS = ["path", "inputs", "outputs", "operator", "operators"];
const NODES = ["nodes"];
/** Words that are one letter from `nodes`, and seldom a slip for it. */
const OTHER_WORD = /^(modes|notes|codes|nodejs|[aiv]nodes)$/i;

const has = (tree: Tree, key: RegExp): boolean => entriesOf(tree).some((entry) => key.test(entry.key.text));

/** A timer, a command of dora's, or a script. */
const isDoraValue = (tree: Tree): boolean => tree.kind === "scalar" && /^dora[/-]|\.py$/.test(tree.text);

const isWired = (member: Tree): boolean =>
  entriesOf(field(member, "inputs")).some(({ value }) => value.kind === "scalar" && value.text.includes("/"));

/** Whether a member of `nodes` is plainly something else, such as a waypoint or a host, and not a broken node. */
function isForeign(member: Tree): boolean {
  // A node that is being typed starts as the word `id`.
  if (member.kind === "scalar") return !isDoraValue(member) && !/^(i?|id\b.*)$/s.test(member.text);
  if (member.kind === "list") return member.items.every((item) => !has(item, DORA_NODE_FIELD));
  const isTelling = (key: string): boolean =>
    DORA_NODE_FIELD.test(key) || key === "build" || nearNames(key, USUAL_FIELDS).length > 0;
  const strange = member.entries.filter(({ key }) => !DORA_PLAIN_FIELD.test(key.text) && !isTelling(key.text));
  // One strange field may be a slip. A host with a `user`, a `port` and a `path` is still a host.
  if (strange.length > 1) return !isWired(member);
  if (member.entries.some(({ key, value }) => isTelling(key.text) || isDoraValue(value))) return false;
  return strange.length > 0 || !has(member, /^id$/);
}

function isDataflow(tree: Tree, { path }: SourceFile): boolean {
  const entries = entriesOf(tree);
  const list = entryOf(tree, "nodes") ?? entries.find(({ key }) => nearNames(key.text, NODES).length > 0);
  if (!list || entryOf(tree, "module")?.value.kind === "mapping") return false;
  const members = list.value.kind === "list" ? list.value.items : entriesOf(list.value).map(({ value }) => value);
  if (OTHER_WORD.test(list.key.text)) return members.some(isWired);
  // A repeated `nodes` key hides the earlier list.
  const hidden = entries.flatMap(({ key, value }) => (key.text === "nodes" && key !== list.key ? itemsOf(value) : []));
  if ([...members, ...hidden].some((member) => has(member, DORA_NODE_FIELD) && has(member, /^id$/))) return true;
  // With only dora's keys at the top, it is a broken dataflow, unless its nodes are plainly of another kind.
  const isOwn = ({ key }: Entry): boolean =>
    DORA_TOP_LEVEL.test(key.text) || (key === list.key && members.some((member) => has(member, DORA_NODE_FIELD)));
  // One node that lacks its dash has its fields in the place of the members.
  const isOneNode = has(list.value, DORA_NODE_FIELD) || has(list.value, /^id$/);
  const isOfAnotherKind = isOneNode ? isForeign(list.value) : members.length > 0 && members.every(isForeign);
  // `nodes: [camera, plot]` looks the same as a list of hosts, so only the file's name can tell.
  return entries.every(isOwn) && (!isOfAnotherKind || /dataflow/i.test(basename(path)));
}

function isCampaign(tree: Tree): boolean {
  if (scalarField(tree, "kind")?.text.trim() === KIND) return true;
  const hasRoles = itemsOf(entryOf(tree, "nodes")?.value).some((node) => has(node, /^label$/) && has(node, /^role$/));
  const marks = ["campaign_id", "plan_path", "barrier", "continuation", "nodes"].filter((key) => entryOf(tree, key));
  return marks.length + Number(hasRoles) >= 3;
}

/** Most files of a project lack the words that a graph needs, and so are not parsed. */
function hasWordsOf(dialect: Dialect, text: string): boolean {
  if (dialect === "campaign") return /campaign|plan_path|nodes/.test(text);
  const keys = new Set(text.match(/(?<![\w-])[\w-]{4,6}(?=["']?\s{0,80}:)/g));
  return keys.has("nodes") || [...keys].some((key) => nearNames(key, NODES).length > 0);
}

export function isGraph(dialect: Dialect, file: SourceFile): boolean {
  if (!hasWordsOf(dialect, file.text)) return false;
  const tree = dialect === "campaign" ? parseJsonOnDemand(file) : parseYaml(file);
  if (tree instanceof Unreadable) return seemsLike(dialect, file.text);
  return dialect === "campaign" ? [tree, ...itemsOf(tree)].some(isCampaign) : isDataflow(tree, file);
}

export function isModule(file: SourceFile): boolean {
  const tree = parseYaml(file);
  if (tree instanceof Unreadable) return /^module:/m.test(file.text);
  return field(tree, "module")?.kind === "mapping" && field(tree, "nodes") !== undefined;
}
