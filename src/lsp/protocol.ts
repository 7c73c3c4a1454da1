// What this server adds to the protocol. The VS Code extension imports these types.

export interface InitializationOptions {
  /** False for a folder that the user does not trust. The server then starts no program, not even Python. */
  readonly trusted?: boolean;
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
