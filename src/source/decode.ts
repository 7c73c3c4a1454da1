import { SourceFile, Unreadable } from "./file";
import { DEFAULT_MAX_SIZE, tooLarge } from "./limits";

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function unreadable(path: string, name: string, detail: string, hint: string): Unreadable {
  return new Unreadable(new SourceFile(path, name, "").top, detail, hint);
}

export function decode(
  bytes: Uint8Array | string,
  path: string,
  name: string,
  maxSize = DEFAULT_MAX_SIZE,
  allowsUtf16 = false,
): SourceFile | Unreadable {
  if (Buffer.byteLength(bytes) > maxSize) return tooLarge(new SourceFile(path, name, "").top, maxSize);
  try {
    if (typeof bytes === "string") return new SourceFile(path, name, bytes);
    const isUtf16 = allowsUtf16 && bytes[0] === 0xff && bytes[1] === 0xfe;
    return new SourceFile(path, name, isUtf16 ? Buffer.from(bytes).toString("utf16le") : utf8.decode(bytes));
  } catch {
    return unreadable(path, name, "the file is not UTF-8 text", "Save it as UTF-8.");
  }
}
