// The panel for the chosen node, edge or group.
import type { Item, Row } from "../page-data";
import { element } from "./dom";

export interface Actions {
  choose(item: number): void;
  close(): void;
  /** None where there is no editor. */
  readonly open: ((link: number) => void) | undefined;
}

/** Findings put code between backticks. */
const withCode = (text: string): (Node | string)[] =>
  text.split("`").map((piece, index) => (index % 2 === 1 ? element("code", {}, piece) : piece));

function linkTo(link: number, name: string, { open }: Actions): HTMLElement {
  if (!open) return element("span", {}, name);
  return element("button", { title: "Go to its line", onclick: () => open(link) }, name);
}

function tableRow({ name, link, severity, ends, facts }: Row, arrow: string, actions: Actions): HTMLElement {
  const others = ends.map((end) =>
    element("button", { className: "end", onclick: () => actions.choose(end.item) }, end.name),
  );
  return element(
    "tr",
    { className: severity ?? "" },
    element("th", { scope: "row" }, linkTo(link, name, actions)),
    element("td", { className: "arrow" }, ends.length > 0 ? arrow : ""),
    element("td", {}, ...others, element("span", { className: "facts" }, facts)),
  );
}

export function detailsOf({ name, link, facts, marks, unchecked, lists }: Item, actions: Actions): HTMLElement[] {
  const rows = lists
    .filter((list) => list.rows.length > 0)
    .flatMap(({ title, arrow, rows }) => [
      element("tr", {}, element("th", { colSpan: 3, className: "heading" }, title)),
      ...rows.map((row) => tableRow(row, arrow, actions)),
    ]);
  return [
    element(
      "header",
      {},
      element("h2", {}, linkTo(link, name, actions)),
      element("span", { className: "facts" }, facts.join(" · ")),
      element("button", { className: "close", ariaLabel: "Close", onclick: actions.close }, "×"),
    ),
    ...marks.map(({ code, severity, detail }) =>
      element("p", {}, element("strong", { className: severity }, code), " ", ...withCode(detail)),
    ),
    element("table", {}, ...rows),
    ...unchecked.map((reason) => element("p", { className: "facts" }, ...withCode(reason))),
  ];
}
