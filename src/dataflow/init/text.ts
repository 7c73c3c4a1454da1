// A new manifest and new vocabulary entries, as text with a comment wherever a person must decide.
import { names, quoted } from "../../findings/wording";
import { isMotionPort, motionAndSafePorts, type Policy } from "../policy";
import { distributionOf } from "../registry/manifest";
import type { Draft, PortState, Side } from "./drafts";
import type { PortSchema } from "./schemas";

const UNWIRED = "  # TODO: no graph has this port; give it the schema of what it will connect to";
const COMMENTS: Record<Side, Record<PortState, string>> = {
  inputs: { wired: "", unwired: UNWIRED, unused: "  # TODO: a graph wires this input, but the code never handles it" },
  outputs: { wired: "", unwired: UNWIRED, unused: "  # TODO: a graph lists this output, but the code never sends it" },
};

/** Quoted unless every YAML reader takes it as this very text. */
function yamlText(text: string): string {
  return /^(?!(true|false|null|yes|no|on|off|y|n)$)[a-z_][\w./-]*$/i.test(text) ? text : JSON.stringify(text);
}

/** To call such a node anything but `motion` would switch the guard rule off for it. */
function motionPortsOf({ inputs, outputs }: Draft, policy: Policy): string[] {
  return [...new Set([...inputs.keys(), ...outputs.keys()])].filter(
    (port) => isMotionPort(port, policy) || (outputs.has(port) && motionAndSafePorts(policy).includes(port)),
  );
}

/** What a person must settle before the manifest can be trusted, beyond what holds for every new one. */
export function reviewNotesFor(draft: Draft, policy: Policy): string[] {
  const motion = motionPortsOf(draft, policy);
  const distribution = distributionOf(draft.source);
  const doubts = [
    motion.length > 0 && `it is a motion node because of ${names(motion)}, and fails until it has an evalcard`,
    distribution !== undefined && `it passes only where ${quoted(distribution)} is installed`,
    draft.id === policy.guard && "its id makes it the guard; check that its code enforces the limits",
    draft.id.startsWith(policy.verifier_prefix) && "its id makes it a verifier, which may read the oracle",
  ];
  return doubts.filter((doubt) => doubt !== false);
}

export function manifestText(draft: Draft, schemaOf: (side: Side, port: string) => string, policy: Policy): string {
  const { id, source } = draft;
  const ports = (side: Side): string[] => [
    draft[side].size > 0 ? `${side}:` : `${side}: {}`,
    ...Array.from(
      draft[side],
      ([port, state]) => `  ${yamlText(port)}: {schema: ${yamlText(schemaOf(side, port))}}${COMMENTS[side][state]}`,
    ),
  ];
  // These two capabilities give a node a role, and its id alone is no evidence of that.
  const capability = id === policy.bridge_capability || id === policy.barrier_capability ? `${id}_node` : id;
  const safety =
    motionPortsOf(draft, policy).length > 0
      ? [
          "safety_class: motion",
          "eval: null  # TODO: evaluate the node, and record `suite`, `pass_rate` and `last_run`",
        ]
      : ["safety_class: decision  # TODO: `motion` if it moves hardware, `perception` if it only senses", "eval: null"];
  const lines = [
    "# Written by `graphvet registry init`. Review it, and settle each TODO.",
    `id: ${yamlText(id)}`,
    "kind: node",
    `provides: [${yamlText(capability)}]  # TODO: name what it can do, for \`registry search\``,
    ...ports("inputs"),
    ...ports("outputs"),
    ...safety,
    "origin: local",
    `source: ${yamlText(source)}`,
  ];
  return `${lines.join("\n")}\n`;
}

export const VOCABULARY_HEADING = "# Two ports carry the same data when they name the same schema.\n";

export function vocabularyEntry({ name, type, arrow }: PortSchema): string {
  const key = /^[\w-]+$/.test(name) ? name : JSON.stringify(name);
  const known = type ?? arrow;
  const value = known ? JSON.stringify(known) : '"unknown"  # TODO: the Arrow type and the shape of this data';
  return `\n[${key}]\narrow = ${value}\nshape = "unknown"\n`;
}
