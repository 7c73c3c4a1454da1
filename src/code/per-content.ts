import type { SourceFile } from "../source/file";
import type { Language } from "./syntax";

/** A server reads files for as long as it runs, so what is kept has a bound, in characters of source. */
const MAX_KEPT = 16 * 2 ** 20;

/** Works something out from a file's text, and keeps it in memory until the text changes. */
export function perContent<T>(
  derive: (text: string, language: Language, file: SourceFile) => T,
): (file: SourceFile, language: Language) => T {
  const kept = new Map<string, { text: string; language: Language; value: T }>();
  let size = 0;
  return (file, language) => {
    const { path, text } = file;
    const known = kept.get(path);
    if (known?.text === text && known.language === language) return known.value;
    size += text.length - (known?.text.length ?? 0);
    if (size > MAX_KEPT) {
      kept.clear();
      size = text.length;
    }
    const value = derive(text, language, file);
    kept.set(path, { text, language, value });
    return value;
  };
}
