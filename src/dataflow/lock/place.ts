import { join } from "node:path";
import type { Files } from "../../source/files";

const NAME = "graphvet.lock";

export const lockPath = (root: string): string => join(root, "registry", NAME);

/** A link that leads nowhere counts, so that it cannot switch the lock off. */
export function hasLock(root: string, files: Files): boolean {
  return files.kind(lockPath(root)) !== undefined || files.list(join(root, "registry")).includes(NAME);
}
