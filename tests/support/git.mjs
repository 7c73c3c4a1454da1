import { execFileSync } from "node:child_process";
import { folder } from "./project.mjs";

export function git(cwd, ...args) {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
  return execFileSync("git", [...identity, ...args], { cwd, encoding: "utf8", stdio: "pipe" });
}

export function commit(cwd) {
  git(cwd, "add", "--all");
  git(cwd, "-c", "maintenance.auto=false", "commit", "--quiet", "--message", "step");
}

/** A folder whose files are in one commit. */
export function repository(files, options) {
  const cwd = folder(files, options);
  git(cwd, "init", "--quiet", "--template=");
  commit(cwd);
  return cwd;
}
