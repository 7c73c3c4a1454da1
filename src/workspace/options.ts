/** The flags of `graphvet validate`. A relative path starts at `cwd`. */
export interface Options {
  /** Default: the process's working directory. */
  cwd?: string | undefined;
  /** The folder that holds `registry/` and graphvet.toml. Default: the nearest above `cwd`, else above the graph. */
  root?: string | undefined;
  /** Apply only dora's own rules. */
  noRegistry?: boolean | undefined;
  /** A file to use in place of the root's graphvet.toml. */
  config?: string | undefined;
  /** Default: by the file's extension. */
  dialect?: "dataflow" | "campaign" | undefined;
  /** Make warnings errors. */
  strict?: boolean | undefined;
  /** In bytes. Default: 16 MiB. */
  maxSize?: number | undefined;
  embodiment?: string | undefined;
  allowUnproven?: boolean | undefined;
  /** An interpreter, or the folder of its environment. */
  python?: string | undefined;
  /** A version such as `"0.3.13"`; 1 for 1.x; 0 to also accept the spellings of 0.x. Default: the project's own. */
  dora?: 0 | 1 | string | undefined;
  /** A catalog folder that serves every namespace of `hub:` nodes. Default: dora's own config and cache. */
  hubIndex?: string | undefined;
  /** A `.env` file with variables that the launch will have. Their values appear in no report. */
  dotenv?: string | undefined;
  /** Make each entry of `unchecked` an error. */
  denyUnchecked?: boolean | undefined;
  /** Replace the turn plan of a graph that has no other error. The only option that writes. */
  writeTurnPlan?: boolean | undefined;
  provider?: string | undefined;
  workers?: number | string | undefined;
  requireExistingPlan?: boolean | undefined;
}
