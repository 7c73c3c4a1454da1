// Every field of a dataflow file and of a module file, as tables.
import { quoted } from "../../findings/wording";
import { entriesOf, isBlank, scalarField, type Tree } from "../../source/tree";
import { BEHAVIOURS, FIELD_VERSIONS, TRANSPORT_VERSIONS, type Versions } from "./differences";
import { type Dora, LENIENT_DORA } from "./dora";
import { env } from "./env";
import { hubReference } from "./hub-reference";
import { distinctPorts, nodeId, outputList, portName } from "./ids";
import { note, refuse } from "./notes";
import { lifted, toNewerName, toOlderName, withdrawn } from "./older-forms";
import { headOf, record } from "./record";
import { ROS2_FIELD_NAMES, ros2 } from "./ros2";
import {
  anything,
  boolean,
  buffered,
  byteSize,
  byteSizeText,
  choice,
  integer,
  listOf,
  mapOf,
  optional,
  positiveSeconds,
  type Shape,
  seconds,
  text,
  textWhere,
  wrongType,
} from "./shapes";
import { LOG_LEVELS } from "./sources";

const maybeText = optional(text);
/** Text, in which only these versions give `mark` a meaning. */
const textWith = (mark: string, versions: Versions): Shape =>
  optional(textWhere((value, _name, site) => value.text.includes(mark) && site.notes.preferences.add(versions)));
const build = textWith('"', BEHAVIOURS.buildHasQuotes);

const INPUT_FIELDS = {
  source: text,
  queue_size: optional(integer(0)),
  queue_policy: optional(choice(["drop_oldest", "backpressure"])),
  input_timeout: optional(seconds),
};

export const isInputOption = (key: string): boolean => key !== "source" && Object.hasOwn(INPUT_FIELDS, key);

/** `queue_size: 1` among the inputs. With a source as its value, it would be an input of that name. */
export function isMisplacedOption(key: string, value: Tree): boolean {
  return isInputOption(key) && value.kind === "scalar" && !value.text.includes("/");
}

function underAnInput(key: string, dora: Dora): string | undefined {
  if (!isInputOption(key)) return undefined;
  if (!dora.knows(FIELD_VERSIONS.input, key)) return `Remove it: ${dora.name} has no such option.`;
  return `Move it under the input that it is for: \`port: {source: …, ${key}: …}\`.`;
}

const longInput = record({
  what: "an input",
  fields: INPUT_FIELDS,
  required: ["source"],
  ignoresUnknown: true,
  versions: FIELD_VERSIONS.input,
});

const input: Shape = buffered((value, name, site) => {
  if (isMisplacedOption(name, value)) {
    const hint = underAnInput(name, site.dora) ?? "";
    refuse(site, value, `${quoted(name)} is an option of an input, but is not indented under one`, hint);
  } else if (value.kind === "mapping") longInput(value, name, site);
  else if (value.kind === "scalar" && !isBlank(value)) text(value, name, site);
  else wrongType(value, name, site, "one source, as `node/output` or `{source: node/output}`");
});

const DEPLOY_FIELDS = {
  machine: maybeText,
  working_dir: maybeText,
  labels: mapOf(text),
  distribute: choice(["local", "scp", "http"]),
};
const deploy = optional(record({ what: "`deploy`", fields: DEPLOY_FIELDS, versions: FIELD_VERSIONS.deploy }));

export const LOG_FIELDS = {
  send_stdout_as: maybeText,
  send_logs_as: maybeText,
  min_log_level: optional(choice(LOG_LEVELS, (level) => level.toLowerCase())),
  max_log_size: optional(byteSizeText),
  max_rotated_files: optional((value, name, site) =>
    integer(site.dora.has("zeroRotatedFiles") ? 0 : 1, 100)(value, name, site),
  ),
};

const LABEL_FIELDS = { name: maybeText, description: maybeText };
const inputs = mapOf(input, portName, "a mapping of ports to sources, as in `port: node/output`");

/** What a node and an operator have alike, beside `inputs`. */
const PORT_FIELDS = {
  outputs: outputList,
  input_types: mapOf(text, portName),
  output_types: mapOf(text, portName),
  output_framing: mapOf(choice(["raw", "arrow-ipc"]), portName),
  output_metadata: mapOf(listOf(text), portName),
  pattern: maybeText,
  ...LOG_FIELDS,
};

const longPython = record({
  what: "`python`",
  fields: { source: text, conda_env: maybeText },
  required: ["source"],
  ignoresUnknown: true,
});

export const OPERATOR_SOURCES = {
  python: ((value, name, site) => (value.kind === "mapping" ? longPython : text)(value, name, site)) satisfies Shape,
  "shared-library": text,
  wasm: text,
};

function operator(required: string[]): Shape {
  return buffered(
    record({
      what: "an operator",
      fields: {
        id: required.includes("id") ? text : maybeText,
        ...OPERATOR_SOURCES,
        inputs,
        ...PORT_FIELDS,
        build,
        ...LABEL_FIELDS,
      },
      required,
      ignoresUnknown: true,
      versions: FIELD_VERSIONS.operator,
      elsewhere: (key, dora) => {
        if (key === "env") return "Move `env` up to the node.";
        if (key.endsWith("deploy")) return `Move it up to the node, as ${quoted(dora.deployKey)}.`;
        return key === "args"
          ? "An operator takes no arguments: pass them in the node's `env`."
          : underAnInput(key, dora);
      },
    }),
  );
}

const paramName = textWhere((key, _name, site) => {
  if (!/^\w+$/.test(key.text)) wrongType(key, "a key of params", site, "letters, digits and `_`");
});

const PROCESS_FIELDS = {
  shared_memory_pool_size: optional(byteSize),
  restart_policy: choice(["never", "on-failure", "always"]),
  max_restarts: integer(0, 2 ** 32 - 1),
  restart_delay: optional(seconds),
  max_restart_delay: optional(seconds),
  restart_window: optional(seconds),
  health_check_timeout: optional(seconds),
  finish_grace_secs: optional(seconds),
};

export const NODE_KINDS = ["path", "operator", "operators", "ros2", "module", "custom"] as const;
export type NodeKind = (typeof NODE_KINDS)[number];

/** Node fields, grouped by the kinds of node that may set them. No kinds means all. */
export const NODE_FIELDS: readonly { kinds?: readonly NodeKind[]; fields: Record<string, Shape> }[] = [
  { fields: { id: nodeId, env, deploy, ...LABEL_FIELDS } },
  {
    fields: {
      path: textWith("$", BEHAVIOURS.checksPathBeforeExpanding),
      operator: optional(operator([])),
      operators: optional(listOf(operator(["id"]))),
      ros2: optional(ros2),
      module: maybeText,
    },
  },
  { kinds: ["path", "ros2", "module"], fields: { inputs } },
  {
    kinds: ["path", "ros2"],
    fields: {
      args: maybeText,
      ...PORT_FIELDS,
      ...PROCESS_FIELDS,
      startup_timeout: optional(seconds),
    },
  },
  { kinds: ["path", "module"], fields: { build } },
  {
    kinds: ["path"],
    fields: {
      git: maybeText,
      branch: maybeText,
      tag: maybeText,
      rev: maybeText,
      hub: optional(hubReference),
      path_sha256: maybeText,
    },
  },
  {
    kinds: ["path", "operator", "operators", "ros2", "custom"],
    fields: { cpu_affinity: optional(listOf(integer(0))) },
  },
  { kinds: ["module"], fields: { params: mapOf(text, paramName) } },
];

const custom = record({
  what: "`custom`",
  fields: {
    source: anything,
    path: text,
    args: maybeText,
    envs: env,
    build,
    path_sha256: maybeText,
    inputs,
    ...PORT_FIELDS,
    ...PROCESS_FIELDS,
  },
  required: ["source"],
  ignoresUnknown: true,
  versions: FIELD_VERSIONS.custom,
});

export const node: Shape = record({
  what: "a node",
  fields: {
    ...Object.fromEntries(NODE_FIELDS.flatMap((group) => Object.entries(group.fields))),
    custom: optional(custom),
    _unstable_deploy: deploy,
  },
  required: ["id"],
  ignoresUnknown: "ignoresUnknownNodeKeys",
  whenIgnored: ": dora up to 0.3.4 ignores it, and later versions refuse the file",
  versions: FIELD_VERSIONS.node,
  portings: { custom: lifted, _unstable_deploy: toNewerName("deploy"), deploy: toOlderName("_unstable_deploy") },
  elsewhere: underAnInput,
});

const debugFlags = record({
  what: "`debug`",
  fields: { enable_debug_inspection: boolean, publish_all_messages_to_zenoh: boolean },
  ignoresUnknown: "ignoresUnknownDebugKeys",
  versions: FIELD_VERSIONS.debug,
});

/** A block under another version's name is refused once, and not again for its flag. */
const debug: Shape = (value, name, site) =>
  debugFlags(value, name, site.dora.knows(FIELD_VERSIONS.top, name) ? site : { ...site, dora: LENIENT_DORA });

const topLevelDeploy: Shape = (value, name, site) => {
  deploy(value, name, site);
  if (entriesOf(value).length === 0 || !site.dora.knows(FIELD_VERSIONS.top, name)) return;
  if (name !== "deploy" && !site.dora.has("ignoresOlderTopLevelDeploy")) return;
  note(site, "FIELD_IGNORED", {
    at: headOf(value),
    detail: `dora ignores ${quoted(name)} at the top level, so it places no node`,
    hint: `Write ${quoted(name)} on each node that it is for.`,
  });
};

const transport: Shape = (value, name, site) => {
  if (value.kind === "scalar") site.notes.need(TRANSPORT_VERSIONS.get(value.text));
  choice([...TRANSPORT_VERSIONS.keys()].filter((each) => site.dora.knows(TRANSPORT_VERSIONS, each)))(value, name, site);
};

const communicationFields = record({
  what: "`communication`",
  fields: { _unstable_local: transport, _unstable_remote: choice(["tcp"]) },
});

/** Where dora does not read the block, its faults are not reported. What it needs is still noted. */
const communication: Shape = (value, name, site) => {
  if (site.dora.has("checksCommunication")) communicationFields(value, name, site);
  else site.notes.need(TRANSPORT_VERSIONS.get(scalarField(value, "_unstable_local")?.text ?? ""));
};

/** Each node is checked separately, under its own id. */
const nodes = listOf(anything, "a list of nodes");

const TOP_LEVEL_FIELDS = {
  nodes,
  env,
  deploy: topLevelDeploy,
  debug,
  health_check_interval: optional(positiveSeconds),
  strict_types: optional(boolean),
  exit_when_nodes_finish: optional(boolean),
  type_rules: listOf(record({ what: "a type rule", fields: { from: text, to: text }, required: ["from", "to"] })),
};

export const dataflowFile: Shape = record({
  what: "a dataflow",
  fields: {
    ...TOP_LEVEL_FIELDS,
    _unstable_deploy: topLevelDeploy,
    _unstable_debug: debug,
    communication,
    daemon_config: anything,
  },
  required: ["nodes"],
  versions: FIELD_VERSIONS.top,
  portings: {
    _unstable_deploy: toNewerName("deploy"),
    _unstable_debug: toNewerName("debug"),
    deploy: toOlderName("_unstable_deploy"),
    debug: toOlderName("_unstable_debug"),
    communication: withdrawn,
    daemon_config: withdrawn,
  },
  elsewhere: (key) => (key === "module" ? "This is a module file: validate the dataflow that uses it." : undefined),
});

export const moduleFile: Shape = record({
  what: "a module file",
  fields: {
    module: record({
      what: "a module's header",
      fields: { name: text, inputs: distinctPorts, inputs_optional: distinctPorts, outputs: distinctPorts },
      required: ["name"],
      ignoresUnknown: "ignoresUnknownHeaderKeys",
    }),
    nodes,
    build,
  },
  required: ["module", "nodes"],
  elsewhere: (key) =>
    key === "env" ? "Put `env` on the inner nodes, or on the node that uses the module." : undefined,
});

const FIELD_NAMES = new Set([
  ...[TOP_LEVEL_FIELDS, INPUT_FIELDS, DEPLOY_FIELDS, OPERATOR_SOURCES].flatMap(Object.keys),
  ...NODE_FIELDS.flatMap(({ fields }) => Object.keys(fields)),
  ...ROS2_FIELD_NAMES,
  ...["custom", "envs", "conda_env", "_unstable_deploy", "inputs_optional"],
]);

/** Whether dora has a field of this name, at any level. */
export const isFieldName = (key: string): boolean => FIELD_NAMES.has(key);
