import { respellings } from "../../findings/respelling";
import { names, quoted } from "../../findings/wording";
import { entryOf, field, itemsOf, type Scalar, scalarField, type Tree } from "../../source/tree";
import { FIELD_VERSIONS } from "./differences";
import { refuse, type Site } from "./notes";
import { headOf, record } from "./record";
import {
  boolean,
  buffered,
  choice,
  integer,
  listOf,
  optional,
  type Shape,
  seconds,
  text,
  textLike,
  textWhere,
} from "./shapes";

const MOST_TOPICS = 64;

const rosName = textLike(
  (name) => /^[\w/]+$/.test(name) && !/\/\/|\/$|(^|\/)\d/.test(name),
  "a ROS 2 name of letters, digits, `_` and single slashes, with no slash last and no digit first in a part",
);

const rosType = textWhere((value, name, site) => {
  if (/^\w+\/\w+$/.test(value.text)) return;
  const hint = "Write it as `package/Type`, without the `msg`, `srv` or `action` between them.";
  refuse(site, value, `${quoted(name)} cannot be ${quoted(value.text)}`, hint, {
    remedies: () => respellings(value, [value.text.replace(/\/(msg|srv|action)\//, "/")], "certain"),
  });
});

const direction = choice(["subscribe", "publish"]);

const QOS_FIELDS = {
  reliable: boolean,
  keep_all: boolean,
  durability: optional(choice(["volatile", "transient_local"])),
  liveliness: optional(choice(["automatic", "manual_by_participant", "manual_by_topic"])),
  keep_last: optional(integer(1, 10_000)),
  lease_duration: optional(seconds),
  max_blocking_time: optional(seconds),
};
const qos = record({ what: "`qos`", fields: QOS_FIELDS });

const kind = choice(["dds", "zenoh"]);
const dds = record({ what: "a `dds` transport", fields: { kind }, required: ["kind"], ignoresUnknown: true });
const zenoh = record({
  what: "a `zenoh` transport",
  fields: {
    kind,
    compatibility: choice(["humble", "rep2016"]),
    config_uri: optional(textLike((uri) => uri !== "", "text that is not empty")),
  },
  required: ["compatibility"],
});

const topic = record({
  what: "a `topics` entry",
  fields: {
    topic: rosName,
    message_type: rosType,
    direction,
    output: optional(text),
    input: optional(text),
    qos: optional(qos),
  },
  required: ["topic", "message_type"],
});

const BRIDGE_FIELDS = {
  topic: optional(rosName),
  topics: optional(listOf(topic)),
  service: optional(rosName),
  action: optional(rosName),
  message_type: optional(rosType),
  service_type: optional(rosType),
  action_type: optional(rosType),
  direction,
  role: optional(choice(["client", "server"])),
  qos,
  namespace: text,
  node_name: optional(text),
  transport: buffered((value, name, site) =>
    (scalarField(value, "kind")?.text === "zenoh" ? zenoh : dds)(value, name, site),
  ),
};
const fields = record({ what: "`ros2`", fields: BRIDGE_FIELDS, versions: FIELD_VERSIONS.ros2 });

export const ROS2_FIELD_NAMES = [BRIDGE_FIELDS, QOS_FIELDS].flatMap(Object.keys);

/** Each mode with the fields that it needs. */
const MODES = new Map([
  ["topic", ["message_type"]],
  ["topics", []],
  ["service", ["service_type", "role"]],
  ["action", ["action_type", "role"]],
]);

export const ros2: Shape = (value, name, site) => {
  fields(value, name, site);
  const modes = [...MODES.keys()].filter((mode) => field(value, mode));
  const [mode = ""] = modes;
  if (modes.length !== 1) {
    const hint = `Set exactly one of ${names(MODES.keys(), "or")}.`;
    refuse(site, headOf(value), `\`ros2\` sets ${modes.length > 0 ? names(modes) : "no mode"}`, hint);
    return;
  }
  const at = entryOf(value, mode)?.key ?? value;
  for (const needed of MODES.get(mode) ?? []) {
    if (!field(value, needed))
      refuse(site, at, `${quoted(mode)} needs ${quoted(needed)}`, `Add ${quoted(needed)} to \`ros2\`.`);
  }
  const topics = field(value, "topics");
  if (topics?.kind === "list" && (topics.items.length === 0 || topics.items.length > MOST_TOPICS)) {
    refuse(site, at, `\`topics\` has ${topics.items.length} entries`, `List 1 to ${MOST_TOPICS} topics on one node.`);
  }
};

/** A port that the bridge program uses, whatever the node declares. */
export interface BridgePort {
  readonly side: "inputs" | "outputs";
  readonly name: string;
  readonly at: Scalar;
}

const ROLE_PORTS = new Map([
  ["service client", { inputs: [], outputs: ["response"] }],
  ["service server", { inputs: [], outputs: ["request"] }],
  ["action client", { inputs: [], outputs: ["feedback", "result"] }],
  ["action server", { inputs: ["feedback", "result"], outputs: ["goal"] }],
]);

export function bridgePorts(block: Tree): BridgePort[] {
  const topics = [block, ...itemsOf(field(block, "topics"))].flatMap((entry): BridgePort[] => {
    const topicName = scalarField(entry, "topic");
    const side = scalarField(entry, "direction")?.text === "publish" ? "inputs" : "outputs";
    const given = scalarField(entry, side.slice(0, -1));
    const name = given?.text ?? topicName?.text.replace(/^\//, "").replaceAll("/", "_");
    return topicName && name !== undefined ? [{ side, name, at: given ?? topicName }] : [];
  });
  const role = scalarField(block, "role");
  const ports = ROLE_PORTS.get(`${field(block, "service") ? "service" : "action"} ${role?.text}`);
  if (!role || !ports || topics.length > 0) return topics;
  return (["inputs", "outputs"] as const).flatMap((side) => ports[side].map((name) => ({ side, name, at: role })));
}

/** dora only counts a bridge's ports. */
export function checkPortCount(block: Tree, has: Record<BridgePort["side"], boolean>, site: Site): void {
  const needsBoth = field(block, "service") ?? field(block, "action");
  const used = bridgePorts(block);
  for (const side of ["inputs", "outputs"] as const) {
    const wanted = used.filter((port) => port.side === side).map((port) => port.name);
    if (has[side] || (wanted.length === 0 && !needsBoth)) continue;
    const hint = `Add ${quoted(side)} to the node${wanted.length > 0 ? `, with ${names(wanted)}` : ""}.`;
    refuse(site, headOf(block), `this ros2 bridge needs at least one port in ${quoted(side)}`, hint);
  }
}
