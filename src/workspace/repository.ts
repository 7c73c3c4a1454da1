import { dirname, join, relative, resolve } from "node:path";
import type { Host } from "../host/host";
import { destinationOf, type Files, isInside, upwardsFrom, withSlashes } from "../source/files";

/** The top of the git repository that holds `folder`. git is not asked: a hook's variables can mislead it. */
export function repositoryTop(folder: string, files: Files): string | undefined {
  return upwardsFrom(folder).find((each) => files.kind(join(each, ".git")));
}

/** Gives a report's name for a file as a code host wants it: from the repository's top. Outside one, it stays. */
export function namesFromTop(host: Host): (name: string) => string {
  const known = new Map<string, string>();
  const around = repositoryTop(host.cwd, host);
  // A job that has no git checks the repository out as plain files.
  const checkout = host.variable("GITHUB_WORKSPACE");
  const fromTop = (name: string): string => {
    const path = destinationOf(resolve(host.cwd, name), host) ?? resolve(host.cwd, name);
    const tops = [around, repositoryTop(dirname(path), host), checkout && host.realPath(checkout)];
    const top = tops.find((each) => each && isInside(each, path));
    return top ? withSlashes(relative(top, path)) || "." : name;
  };
  return (name) => {
    const renamed = known.get(name) ?? fromTop(name);
    known.set(name, renamed);
    return renamed;
  };
}
