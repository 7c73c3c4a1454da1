// What `describe` gives. schemas/describe.schema.json says the same.
import type { MessageSummary } from "../dataflow/messages/message";

export interface NodeDescription {
  id: string;
  /** The id of its manifest. */
  manifest: string | null;
  /** Its manifest's source. With no manifest, the program that the graph names. */
  source: string | null;
  machine: string | null;
  /** The source that each input reads. */
  inputs: Record<string, string>;
  /** The ids of the nodes that read each output. */
  outputs: Record<string, string[]>;
}

export interface DataflowDescription {
  graph: string;
  ok: boolean;
  embodiment: string;
  rung: string;
  /** The bridge's outputs that the rung forbids. */
  forbidden_outputs: string[];
  bridges: string[];
  barriers: string[];
  participants: string[];
  /** Null unless the graph has exactly one bridge and one barrier. */
  turn_plan: Record<string, unknown> | null;
  nodes: NodeDescription[];
  /** By `node/output`, for the outputs of which anything is known. */
  messages: Record<string, MessageSummary>;
  /** The SHA-256 of each file that makes up the graph, by its path from the root. */
  files: Record<string, string>;
}

export interface CampaignDescription {
  graph: string;
  ok: boolean;
  waves: string[][];
  critical_path: string[];
  rounds: number;
  /** `workers` is text only when it is no number, and `ceiling` is null for an unknown provider. */
  providers: Record<string, { calls: number; workers: number | string; ceiling: number | null }>;
}

/** Only a campaign's description has `waves`. */
export type Description = DataflowDescription | CampaignDescription;
