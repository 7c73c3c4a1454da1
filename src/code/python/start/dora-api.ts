// What dora's Python API has, in any version.

export const EVENT_KEYS: readonly string[] = ["type", "id", "value", "metadata", "error", "kind"];

export const EVENT_TYPES: readonly string[] = [
  "INPUT",
  "INPUT_CLOSED",
  "STOP",
  "ERROR",
  "UNKNOWN",
  "INPUT_RECOVERED",
  "NODE_RESTARTED",
  "NODE_FAILED",
  "PARAM_UPDATE",
  "PARAM_DELETED",
  "RELOAD",
];

const POOLS = ["register", "write", "read", "free"];

/** The methods of `Node`, by the release that added them. */
const ADDED = {
  "0.3.5": "next send_output dataflow_descriptor dataflow_id merge_external_events",
  "0.3.11": "recv_async",
  "0.3.13": "node_config",
  "0.4.0": "drain try_recv is_empty",
  "1.0.0-rc.1":
    "send_service_request send_service_response log log_error log_warn log_info log_debug log_trace is_restart restart_count",
  "1.0.0-rc.3": `send_output_raw timestamp ${POOLS.map((verb) => `${verb}_memory_pool`).join(" ")}`,
  "1": `extension_store extension_load extension_drop drain_dropped_extension_keys ${POOLS.map((verb) => `${verb}_tensor_pool`).join(" ")}`,
} as const;

export const NODE_METHODS: ReadonlyMap<string, keyof typeof ADDED> = new Map(
  Object.entries(ADDED).flatMap(([release, methods]) =>
    methods.split(" ").map((method) => [method, release as keyof typeof ADDED] as const),
  ),
);
