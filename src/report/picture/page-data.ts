// What the page is given, in an editor or in an HTML file. All of it is plain data.

export interface PageMark {
  readonly code: string;
  readonly severity: "error" | "warning";
  readonly detail: string;
}

/** A port or an edge in a list. */
export interface Row {
  readonly name: string;
  readonly link: number;
  readonly severity: PageMark["severity"] | undefined;
  /** The other ends, each with the item of its node. */
  readonly ends: readonly { readonly name: string; readonly item: number }[];
  /** The message and the queue. */
  readonly facts: string;
}

/** Something that a user can choose. */
export interface Item {
  readonly kind: "node" | "edge" | "group";
  readonly name: string;
  /** Where it is written. */
  readonly link: number;
  /** All the text that defines it. */
  readonly whole: number | undefined;
  /** The items that stay bright while it is chosen. */
  readonly related: readonly number[];
  readonly facts: readonly string[];
  readonly marks: readonly PageMark[];
  readonly unchecked: readonly string[];
  readonly lists: readonly { readonly title: string; readonly arrow: string; readonly rows: readonly Row[] }[];
}

/**
 * A drawing is an SVG that takes its colours from CSS variables. An element's `data-item` is an index into `items`,
 * and its `data-link` the number of a place in a file.
 */
export interface PageData {
  readonly title: string;
  /** Findings that belong to no item. */
  readonly notes: readonly string[];
  /** The drawing with every port. A large graph has it only on request. */
  readonly svg: string | undefined;
  /** Drawings without ports, for panes of different shapes. The plainest is first. */
  readonly overviews: readonly string[];
  readonly legends: { readonly ports: string; readonly overview: string };
  readonly items: readonly Item[];
  readonly hasClocks: boolean;
}

/** The user's switches. Until `ports` is set, the size of the graph and of the pane decide. */
export interface View {
  readonly clocks: boolean;
  readonly ports?: boolean | undefined;
}

export interface PageRequest {
  /** Also draw the clock wiring. */
  readonly clocks?: boolean | undefined;
  /** False: leave out the drawing with ports, unless the graph is small. */
  readonly ports?: boolean | undefined;
}

/** An HTML file holds its graph with and without the clock wiring. */
export interface Embedded {
  readonly plain: PageData;
  readonly withClocks?: PageData | undefined;
}
