import type { SourceFile } from "../source/file";
import { memoize } from "../source/memo";

export function sha256(chunks: Iterable<Uint8Array | string>): string {
  // Loading it takes longer than validating a campaign, and few runs need it.
  const { createHash } = require("node:crypto") as typeof import("node:crypto");
  const hash = createHash("sha256");
  for (const chunk of chunks) hash.update(chunk);
  return hash.digest("hex");
}

/** Stands for a file's text in the key of a stored result. Many results may come from one file. */
export const digestOf = memoize(({ text }: SourceFile): string => sha256([text]));
