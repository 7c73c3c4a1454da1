// The words that someone who has not read the format writes for its keys and values.
import type { Entry, Mapping, Tree } from "../source/tree";
import { DEFAULT_INPUT_MODE, KIND, PACKET_SCHEMA, SCHEMA_VERSION } from "./format";

type Synonyms = ReadonlyMap<string, readonly string[]>;

const table = (rows: Record<string, string>): Synonyms =>
  new Map(Object.entries(rows).map(([name, words]) => [name, words.split(" ")]));

/** The likeliest is first. */
const KEY_SYNONYMS = table({
  schema_version: "version spec_version format_version",
  kind: "type campaign_type campaign_kind",
  campaign_id: "id campaign campaign_name slug name",
  intent: "goal objective purpose description summary",
  plan_path: "plan plan_file path",
  nodes: "steps tasks stages jobs agents",
  provider: "default_provider llm model backend vendor",
  workers:
    "max_workers num_workers n_workers worker_count parallel_workers max_parallel max_parallelism parallelism concurrency max_concurrency",
  label: "id node_id step_id task_id key name",
  role: "type kind node_type stage",
  depends_on: "dependencies deps depends needs requires after upstream parents inputs",
  input_mode: "mode input",
  input_mode_rationale: "rationale justification reason",
  group_label: "label wait_for waits_for node group target on",
  description: "desc summary reason",
  packet_schema: "schema packet format",
  next_action: "next_step next action",
});

const VALUE_SYNONYMS = new Map([
  ["schema_version", table({ [SCHEMA_VERSION]: "1 v1 v1_0 1_0_0 v1_0_0" })],
  ["kind", table({ [KIND]: "campaign bridge campaign_dag bridge_dag bridge_campaign_dag bridge_campaign_v1" })],
  ["packet_schema", table({ [PACKET_SCHEMA]: "v1 receipts v1_receipts receipts_v1 receipts_navigational" })],
  ["input_mode", table({ [DEFAULT_INPUT_MODE]: "receipts receipt", raw_required: "raw_only" })],
  [
    "role",
    table({
      probe: "probing gather gatherer collect collector research researcher scout map mapper",
      reducer: "reduction aggregate aggregator merge merger combine combiner fold",
      synthesis: "synth synthesize synthesizer synthesise synthesiser final conclusion",
    }),
  ],
]);

/** `BridgeCampaign` and `bridge-campaign` are both `bridge_campaign`. */
function snakeCase(text: string): string {
  return text
    .trim()
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/[-. ]/g, "_")
    .toLowerCase();
}

/** The value of `key` that `text` is another way to write. */
export function valueMeant(key: string, text: string): string | undefined {
  const rows = VALUE_SYNONYMS.get(key);
  const word = text.trim();
  if (!rows || rows.has(word)) return undefined;
  const written = snakeCase(word);
  for (const [value, words] of rows) if (written === value || words.includes(written)) return value;
  return undefined;
}

export function isKeySynonym(written: string, key: string): boolean {
  return KEY_SYNONYMS.get(key)?.includes(snakeCase(written)) ?? false;
}

/** The entry whose key is another word for `key`, and whose value could be its value. */
export function synonymIn(owner: Mapping, key: string, fits: (value: Tree) => boolean): Entry | undefined {
  const written = owner.entries.map((entry) => snakeCase(entry.key.text));
  for (const word of KEY_SYNONYMS.get(key) ?? []) {
    const entry = owner.entries[written.indexOf(word)];
    if (entry && fits(entry.value)) return entry;
  }
  return undefined;
}
