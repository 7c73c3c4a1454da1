import { parse, TomlError } from "smol-toml";
import { type SourceFile, type Span, Unreadable } from "./file";

export function parseToml(file: SourceFile): Record<string, unknown> | Unreadable {
  try {
    return parse(file.text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const offset = file.offsetAt(error.line, error.column);
    const reason = error.message.split("\n", 1).join("").replace("Invalid TOML document: ", "");
    return new Unreadable(file.span(offset, offset), `not valid TOML: ${reason}`, "Correct the TOML at this place.");
  }
}

/** Where a path of keys is written, as far as a text search can tell: the TOML parser keeps no positions. */
export function placeOfKey(file: SourceFile, path: readonly string[]): Span {
  let place = file.top;
  for (const key of path) {
    const literal = key.replace(/[^\w-]/g, "\\$&");
    const written = new RegExp(`(?<=(^|[[.{,])[ \\t"']{0,40})${literal}(?=[ \\t"']*[\\].=])`, "gm");
    written.lastIndex = place.end;
    const found = written.exec(file.text);
    if (found) place = file.span(found.index, found.index + key.length);
  }
  return place;
}
