import { dirname, join, resolve } from "node:path";
import type { Host } from "../host/host";
import { destinationOf, type Files, isInside, nameFrom, upwardsFrom } from "../source/files";
import { memoize } from "../source/memo";

/** The top of the git repository that holds `folder`. git is not asked: a hook's variables can mislead it. */
export function repositoryTop(folder: string, files: Files): string | undefined {
  return upwardsFrom(folder).find((each) => files.kind(join(each, ".git")));
}

/** Gives a report's name for a file as a code host wants it: from the repository's top. Outside one, it stays. */
export function namesFromTop(host: Host): (name: string) => string {
  const around = repositoryTop(host.cwd, host);
  // A job that has no git checks the repository out as plain files.
  const checkout = host.variable("GITHUB_WORKSPACE");
  return memoize((name: string) => {
    const path = destinationOf(resolve(host.cwd, name), host) ?? resolve(host.cwd, name);
    const tops = [around, repositoryTop(dirname(path), host), checkout && host.realPath(checkout)];
    const top = tops.find((each) => each && isInside(each, path));
    return top ? nameFrom(top, path) : name;
  });
}
