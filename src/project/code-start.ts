/** Where the reading of a node's code begins. Every path is absolute. */
export interface CodeStart {
  language: "python" | "rust" | "c";
  /** The script or entry module; the root file of a Rust target; each C or C++ source. */
  files: readonly string[];
  /** The function that a Python entry point calls. */
  entry?: string;
  /** Where Python imports or C includes are looked up, in order. */
  importFolders: readonly string[];
  /** Root files by crate name: the package's library and its path dependencies, less dora's own. */
  crates?: ReadonlyMap<string, string>;
  isOperator: boolean;
}
