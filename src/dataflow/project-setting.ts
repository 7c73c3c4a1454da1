/** What the rules about a project's files need from the workspace. */
export interface ProjectSetting {
  readonly cwd: string;
  readonly platform: string;
  variable(name: string): string | undefined;
  /** Whether the command is on the search path. */
  hasCommand(name: string): boolean;
  /** The folders that may hold the Python distribution which installed a command. */
  siteFolders(command: string): readonly string[];
}
