// Tells graphs from the other YAML and JSON files of a project.
import { KIND } from "../campaign/format";
import { nearNames } from "../findings/near-names";
import { type SourceFile, Unreadable } from "../source/file";
import { parseJsonOnDemand } from "../source/json-on-demand";
import { type Entry, entriesOf, entryOf, itemsOf, scalarField, type Tree } from "../source/tree";
import { parseYaml } from "../source/yaml";
import { type Dialect, seemsLike } from "./dialect";

const DORA_TOP_LEVEL =
  /^(nodes|env|(_unstable_)?(deploy|debug)|health_check_interval|strict_types|exit_when_nodes_finish|type_rules|communication|daemon_config)$/;
const DORA_NODE_FIELD = /^(path|operators?|custom|ros2|module|hub|git|inputs|outputs)$/;
const NODES = ["nodes"];

const has = (tree: Tree, key: RegExp): boolean => entriesOf(tree).some((entry) => key.test(entry.key.text));

function isDataflow(tree: Tree): boolean {
  const entries = entriesOf(tree);
  const list = entryOf(tree, "nodes") ?? entries.find(({ key }) => nearNames(key.text, NODES).length > 0);
  if (!list || entryOf(tree, "module")?.value.kind === "mapping") return false;
  const members = list.value.kind === "list" ? list.value.items : entriesOf(list.value).map(({ value }) => value);
  if (members.some((member) => has(member, DORA_NODE_FIELD) && has(member, /^id$/))) return true;
  // With only dora's keys at the top, it is a broken dataflow, unless its nodes are plainly of another kind.
  const isForeign = (member: Tree): boolean =>
    member.kind === "mapping" && !has(member, /^id$/) && !has(member, DORA_NODE_FIELD);
  const isOwn = ({ key }: Entry): boolean =>
    DORA_TOP_LEVEL.test(key.text) || (key === list.key && members.some((member) => has(member, DORA_NODE_FIELD)));
  return entries.every(isOwn) && !(members.length > 0 && members.every(isForeign));
}

function isCampaign(tree: Tree): boolean {
  if (scalarField(tree, "kind")?.text.trim() === KIND) return true;
  const hasRoles = itemsOf(entryOf(tree, "nodes")?.value).some((node) => has(node, /^label$/) && has(node, /^role$/));
  const marks = ["campaign_id", "plan_path", "barrier", "continuation", "nodes"].filter((key) => entryOf(tree, key));
  return marks.length + Number(hasRoles) >= 3;
}

/** `nodes`, and a first node with an id and one of dora's fields. */
const USUAL_START =
  /^nodes: *\n(?: *(?:#.*)?\n){0,50}( *)- id: .*\n(?:\1 {2}.*\n){0,20}?\1 {2}(?:path|operators?|custom|inputs|outputs):/m;

/** The answer, where the text gives it with no parser. That is so for most files. */
function plainAnswer(dialect: Dialect, text: string): boolean | undefined {
  if (dialect === "campaign") return /campaign|plan_path|nodes/.test(text) ? undefined : false;
  if (USUAL_START.test(text) && seemsLike(dialect, text)) return true;
  const keys = new Set(text.match(/(?<![\w-])[\w-]{4,6}(?=["']?\s{0,80}:)/g));
  return keys.has("nodes") || [...keys].some((key) => nearNames(key, NODES).length > 0) ? undefined : false;
}

export function isGraph(dialect: Dialect, file: SourceFile): boolean {
  const answer = plainAnswer(dialect, file.text);
  if (answer !== undefined) return answer;
  const tree = dialect === "campaign" ? parseJsonOnDemand(file) : parseYaml(file);
  if (tree instanceof Unreadable) return seemsLike(dialect, file.text);
  return dialect === "campaign" ? [tree, ...itemsOf(tree)].some(isCampaign) : isDataflow(tree);
}
