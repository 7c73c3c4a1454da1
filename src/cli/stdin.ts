import { DEFAULT_MAX_SIZE } from "../source/limits";

/** Stops just past the limit, so that an endless pipe is refused like a large file. */
export async function readStdin(maxSize = DEFAULT_MAX_SIZE): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > maxSize) break;
  }
  return Buffer.concat(chunks);
}
