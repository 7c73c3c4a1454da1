import { SourceFile, Unreadable } from "./file";
import { DEFAULT_MAX_SIZE, tooLarge } from "./limits";

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

export function unreadable(path: string, name: string, detail: string, hint: string, asUtf16?: SourceFile): Unreadable {
  return new Unreadable(new SourceFile(path, name, "").top, detail, hint, asUtf16);
}

export function decode(
  bytes: Uint8Array | string,
  path: string,
  name: string,
  maxSize = DEFAULT_MAX_SIZE,
): SourceFile | Unreadable {
  if (Buffer.byteLength(bytes) > maxSize) return tooLarge(new SourceFile(path, name, "").top, maxSize);
  try {
    return new SourceFile(path, name, typeof bytes === "string" ? bytes : utf8.decode(bytes));
  } catch {
    const isUtf16 = bytes[0] === 0xff && bytes[1] === 0xfe;
    const asUtf16 = isUtf16 ? new SourceFile(path, name, Buffer.from(bytes).toString("utf16le")) : undefined;
    return unreadable(path, name, "the file is not UTF-8 text", "Save it as UTF-8.", asUtf16);
  }
}
