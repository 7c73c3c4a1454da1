// What the extension and the page with the picture tell each other.
import type { PageData, View } from "../../../src/report/picture/page-data";

/** The page stores this, and the editor gives it back after a reload of the window. */
export interface PanelState {
  readonly uri?: string;
  readonly view: View;
}

export type ToPage =
  | { readonly kind: "file"; readonly uri: string }
  | { readonly kind: "picture"; readonly data: PageData; readonly edition: number }
  /** The page keeps the picture that it has. */
  | { readonly kind: "problem"; readonly problem: string }
  | { readonly kind: "cursor"; readonly item: number | undefined };

export type FromPage =
  /** The page also sends this when it starts. */
  | { readonly kind: "view"; readonly view: View }
  | { readonly kind: "open"; readonly link: number; readonly takesFocus: boolean; readonly edition: number };
