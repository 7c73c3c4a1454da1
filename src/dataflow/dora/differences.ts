// All that differs between dora's releases, as tables. The rows come from dora's source at each tag.
import { RELEASES, type Release } from "./releases";

/** `--dora 0`: no release, but 1.x together with the older spellings. */
export const LENIENT = "0";

/** The versions that have a field or a behaviour. */
export type Versions = ReadonlySet<Release | typeof LENIENT>;

const between = (first: Release, last: Release): Versions =>
  new Set(RELEASES.slice(RELEASES.indexOf(first), RELEASES.indexOf(last) + 1));
const since = (first: Release): Versions => new Set(RELEASES.slice(RELEASES.indexOf(first)));
const until = (last: Release): Versions => new Set(RELEASES.slice(0, RELEASES.indexOf(last) + 1));
const andLenient = (versions: Versions): Versions => new Set([...versions, LENIENT]);

const RC1 = "1.0.0-rc.1";
const RC3 = "1.0.0-rc.3";
const RC4 = "1.0.0-rc.4";

export const BEHAVIOURS = {
  // The file
  ignoresUnknownNodeKeys: andLenient(new Set()),
  ignoresUnknownDebugKeys: until(RC4),
  ignoresUnknownHeaderKeys: until(RC4),
  /** Such as `inputs` beside `operator`. */
  ignoresFieldsBesideWrapper: andLenient(until(RC4)),
  /** Such as `args` on a module node. */
  ignoresFieldsOfOtherKinds: until(RC4),
  checksCommunication: until(RC4),
  /** In the other versions, `source` is the program. */
  customHasPath: between("0.3.12", RC4),
  customHasNoPath: until("0.3.11"),
  zeroRotatedFiles: andLenient(since("1")),
  topicBindsOnlyPort: andLenient(since("1")),
  portTypes: andLenient(since(RC1)),
  readsContracts: andLenient(since(RC3)),

  // Ids
  checksNames: since(RC1),
  refusesLeadingDot: since(RC3),
  reservesDoraId: andLenient(since("1")),

  // Queues
  zeroQueueDropsAll: until("0.3.7"),
  queuePolicy: andLenient(since(RC1)),

  // Environment
  signedAndFloatEnv: andLenient(since("0.3.10")),
  dropsLoaderVariables: since(RC1),
  dropsOwnVariables: since("1"),

  // `build`, `args` and `path`
  buildHasLines: andLenient(since("0.3.7")),
  blankBuildLineFails: between("0.3.7", RC4),
  buildHasQuotes: andLenient(since("0.3.13")),
  splitsArgsAtWhitespace: until("0.5.0"),
  splitsArgsLikeShell: since(RC1),
  /** `$PARAM_KEY` in `args`, beside `${_param.key}`. */
  replacesParamVariables: andLenient(since("1")),
  shellNeedsOptIn: since(RC1),
  pathVariableIsText: until("0.3.12"),
  checksPathBeforeExpanding: since("0.3.13"),
  anySchemeIsUrl: andLenient(until("0.5.0")),

  // The choice of a program and its Python
  /** `uv python find`, with or without `--uv`. */
  asksUvForPython: andLenient(since("0.5.0")),
  /** `python`, and not `python3`. */
  prefersPlainPythonOnMac: andLenient(since("0.3.9")),
  takesCommandsFromUv: since(RC3),
  /** Under `--uv`, in `.dora/python-envs`. */
  makesOwnEnvironments: since(RC3),
  /** So a virtual environment's `bin/python` starts without that environment. */
  followsLinksInPath: andLenient(until(RC4)),

  // Machines
  topLevelMachineIsDefault: until("0.3.9"),
  ignoresOlderTopLevelDeploy: since("0.3.10"),
  remotePathMustBeAbsolute: until("0.3.6"),
  runsInScratchFolder: andLenient(since("0.3.12")),
} satisfies Record<string, Versions>;

export type Behaviour = keyof typeof BEHAVIOURS;

/** By name. A name that is not listed is in every version, and `--dora 0` has every name. */
export type NameVersions = ReadonlyMap<string, Versions>;

function table(...rows: [Versions, ...string[]][]): NameVersions {
  return new Map(rows.flatMap(([versions, ...names]) => names.map((name) => [name, andLenient(versions)] as const)));
}

const LOGS = ["send_logs_as", "min_log_level", "max_log_size", "max_rotated_files"];
const TYPES = ["input_types", "output_types", "output_framing"];
const RESTARTS = ["max_restarts", "restart_delay", "max_restart_delay", "restart_window", "health_check_timeout"];
const FROM_RC3 = ["path_sha256", "finish_grace_secs", "shared_memory_pool_size"];

export const FIELD_VERSIONS = {
  top: table(
    [new Set(), "daemon_config"],
    [until(RC4), "communication", "_unstable_deploy"],
    [between("0.3.10", RC4), "_unstable_debug"],
    [since("0.5.0"), "env"],
    [since(RC1), "health_check_interval", "strict_types", "type_rules"],
    [since("1"), "deploy", "debug", "exit_when_nodes_finish"],
  ),
  debug: table([until(RC4), "publish_all_messages_to_zenoh"], [since(RC1), "enable_debug_inspection"]),
  node: table(
    [until(RC4), "custom", "_unstable_deploy"],
    [since("0.3.12"), "git", "branch", "tag", "rev"],
    [since("0.4.0"), "restart_policy"],
    [since(RC1), ...RESTARTS, ...LOGS, ...TYPES, "output_metadata", "pattern", "cpu_affinity"],
    [since(RC1), "module", "params", "ros2"],
    [since(RC3), "hub", ...FROM_RC3],
    [since("1"), "deploy", "startup_timeout"],
  ),
  operator: table([since(RC1), ...LOGS, ...TYPES, "output_metadata", "pattern"]),
  custom: table(
    [since("0.3.12"), "path"],
    [since("0.4.0"), "restart_policy"],
    [since(RC1), ...RESTARTS, ...LOGS, ...TYPES],
    [since(RC3), ...FROM_RC3],
    [new Set(), "output_metadata", "pattern"],
  ),
  input: table([since(RC1), "queue_policy", "input_timeout"]),
  deploy: table([since("0.3.12"), "working_dir"], [since(RC1), "labels", "distribute"]),
  ros2: table([since("1"), "transport"]),
};

/** The word after `dora/` in a source, and a timer's unit. */
export const SOURCE_VERSIONS = table([since(RC1), "logs", "hz"], [since(RC3), "micros", "nanos"]);

/** The values of `communication._unstable_local`. */
export const TRANSPORT_VERSIONS = table(
  [until(RC1), "Tcp"],
  [new Set([...until("0.4.1"), RC1]), "Shmem"],
  [between("0.3.6", "0.5.0"), "UnixDomain"],
  [between(RC3, RC4), "tcp"],
);
