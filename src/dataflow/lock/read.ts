import { Unreadable } from "../../source/file";
import { cached, type Files } from "../../source/files";
import { type Lock, parseLock, type UnusableLock } from "./format";
import { lockPath } from "./place";

export function readLock(root: string, files: Files): Lock | UnusableLock {
  return cached(files, `lock ${root}`, (own) => {
    const file = own.read(lockPath(root));
    return file instanceof Unreadable ? { problem: `is broken: ${file.detail}` } : parseLock(file.text);
  });
}
