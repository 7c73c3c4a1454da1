// The nodes of a graph or a module, with their ports. It needs only the tree, so it survives any finding.
import { type DocumentSymbol, SymbolKind } from "vscode-languageserver-protocol";
import { SourceFile, type Span, Unreadable } from "../source/file";
import { parseJson } from "../source/json";
import { entriesOf, field, itemsOf, type Scalar, scalarField, scalarsOf, type Tree } from "../source/tree";
import { parseYaml } from "../source/yaml";
import type { Checker } from "./checker";
import type { Places } from "./places";

/** What an alias stands for is written elsewhere, and editors refuse a symbol whose parts lie outside it. */
const holds = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

export function outlineOf(checker: Checker, places: Places): DocumentSymbol[] {
  const { inspection, kind } = checker.verdict();
  const file = inspection?.file ?? new SourceFile(checker.file.path, "", checker.file.content);
  if (!inspection && kind !== "module") return [];
  const tree = inspection?.dialect === "campaign" ? parseJson(file) : parseYaml(file);
  if (tree instanceof Unreadable) return [];

  const symbol = (name: Scalar, kind: SymbolKind, whole: Span, detail: string | undefined): DocumentSymbol => ({
    name: name.text.trim() || '""',
    kind,
    detail,
    range: places.ofSpan(whole).range,
    selectionRange: places.ofSpan(holds(whole, name) ? name : whole).range,
  });
  const portsOf = (part: Tree | undefined, node: Tree): DocumentSymbol[] => [
    ...entriesOf(field(part, "inputs"))
      .filter(({ key }) => holds(node, key))
      .map(({ key, value }) => {
        const source = value.kind === "scalar" ? value : scalarField(value, "source");
        return symbol(key, SymbolKind.Field, file.span(key.start, Math.max(key.end, value.end)), source?.text);
      }),
    ...scalarsOf(field(part, "outputs"))
      .filter((output) => holds(node, output))
      .map((output) => symbol(output, SymbolKind.Event, output, "output")),
  ];
  return itemsOf(field(tree, "nodes")).flatMap((node) => {
    const name = scalarField(node, inspection?.dialect === "campaign" ? "label" : "id");
    if (!name) return [];
    const detail = ["role", "path", "module", "hub"].map((key) => scalarField(node, key)).find(Boolean);
    const parts = [node, field(node, "operator"), field(node, "custom"), ...itemsOf(field(node, "operators"))];
    return [
      { ...symbol(name, SymbolKind.Class, node, detail?.text), children: parts.flatMap((part) => portsOf(part, node)) },
    ];
  });
}
