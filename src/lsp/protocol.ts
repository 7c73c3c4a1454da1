// What this server adds to the protocol. The VS Code extension imports these types.
import type { Location } from "vscode-languageserver-protocol";
import type { PageData, PageRequest } from "../report/picture/page-data";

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

export interface PictureParams extends PageRequest {
  readonly textDocument: { readonly uri: string };
}

export interface Drawn extends PageData {
  /** The places that the drawings and the items name by number. */
  readonly links: readonly Location[];
  /** By URI, the text that the links point into. A client needs it to follow a link after an edit. */
  readonly texts: Readonly<Record<string, string>>;
}

export type Picture = Drawn | { readonly problem: string };
