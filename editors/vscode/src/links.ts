// A picture is older than the text while the graph cannot be read, so its places are followed through the edits since.
import { diffArrays } from "diff";
import type { Location, Position, Range } from "vscode-languageserver-protocol";
import type { Drawn } from "../../../src/lsp/protocol";

const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

/** Where a line of `before` is in `after`. One that was changed gives the start of what replaced it. */
function followLine(line: number, before: string, after: string): { line: number; isSame: boolean } {
  let [passedBefore, passedAfter] = [0, 0];
  for (const { added, removed, count } of diffArrays(linesOf(before), linesOf(after))) {
    if (!added && line < passedBefore + count) {
      return { line: passedAfter + (removed ? 0 : line - passedBefore), isSame: !removed };
    }
    if (!added) passedBefore += count;
    if (!removed) passedAfter += count;
  }
  return { line: passedAfter, isSame: false };
}

/** A link's range in the present text. Where its text was changed, the range is empty, so that nothing is selected. */
export function rangeNow({ uri, range: { start, end } }: Location, { texts }: Drawn, text: string): Range {
  const { line, isSame } = followLine(start.line, texts[uri] ?? "", text);
  const first = { line, character: isSame ? start.character : 0 };
  return { start: first, end: isSame && start.line === end.line ? { line, character: end.character } : first };
}

/** The node or the use of a module that is written at a position of the present text. */
export function itemAt(
  uri: string,
  position: Position,
  { items, links, texts }: Drawn,
  text: string,
): number | undefined {
  const { line } = followLine(position.line, text, texts[uri] ?? "");
  const onLine = [...items.entries()].flatMap(([number, { whole }]) => {
    const link = links[whole ?? -1];
    const isOnLine = link?.uri === uri && link.range.start.line <= line && line <= link.range.end.line;
    return isOnLine ? [{ number, start: link.range.start }] : [];
  });
  // Several nodes may share a line.
  const passed = onLine.filter(({ start }) => start.line === line && start.character <= position.character);
  return (passed.sort((a, b) => b.start.character - a.start.character)[0] ?? onLine[0])?.number;
}
