/** What the rules about a project's files need from the workspace. */
export interface ProjectSetting {
  readonly cwd: string;
  readonly platform: string;
  /** A variable of the launch. One that only `dotenv` sets gives `$NAME`, so that its value can reach no report. */
  variable(name: string): string | undefined;
  /** The dotenv file's variables, with their real values. Never put one in a message. */
  readonly dotenv: ReadonlyMap<string, string>;
  /** Whether the command is on the search path. */
  hasCommand(name: string): boolean;
  /** The folders that may hold the Python distribution which installed a command. */
  siteFolders(command: string): readonly string[];
}
