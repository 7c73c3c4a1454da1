// What this server adds to the protocol. The VS Code extension imports these types.

export const SETTING_NAMES = ["root", "dora", "python"] as const;
export type SettingName = (typeof SETTING_NAMES)[number];

/** As the user wrote them. Each one that is not empty replaces the flag of its name. */
export type Settings = { readonly [Name in SettingName]?: unknown };

export interface InitializationOptions extends Settings {
  /** False for a folder that the user does not trust. The server then starts no program, not even Python. */
  readonly trusted?: boolean;
  /** Asks for the notification `graphvet/files`. */
  readonly listsFiles?: boolean;
}

export const FILES_NOTIFICATION = "graphvet/files";

/** The open files that are ours, by URI. It is sent whenever they change. */
export interface OwnFiles {
  readonly graphs: readonly string[];
  readonly modules: readonly string[];
}

export const PICTURE_REQUEST = "graphvet/picture";

export interface PictureParams {
  readonly textDocument: { readonly uri: string };
  /** Also draw the clock wiring. */
  readonly clocks?: boolean;
}

interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Link {
  readonly uri: string;
  readonly range: { readonly start: Position; readonly end: Position };
}

/** The SVG takes its colours from CSS variables. An element's `data-link` is an index into `links`. */
export type Picture =
  { readonly svg: string; readonly links: readonly Link[]; readonly hasClocks: boolean } | { readonly problem: string };
