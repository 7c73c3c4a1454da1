import { unreadable } from "../source/decode";
import { leadsInside } from "../source/files";
import type { Host } from "./host";
import { record, wrapQuestions } from "./recorder";

/** A host on which no file exists outside `folder`, whatever links or `..` lead there. */
export function confined(host: Host, folder: string): Host {
  const view: Host = {
    ...host,
    ...wrapQuestions(host, (ask, question) => (path, options?: { name?: string }) => {
      if (leadsInside(folder, path, host)) return ask(path, options);
      if (question !== "read") return question === "list" ? [] : question === "isExecutable" ? false : undefined;
      const name = options?.name ?? host.nameOf(path);
      return unreadable(path, name, "the path leads outside the root", "Name a file inside the root.");
    }),
    recall: (_key, load) => record(view, load),
  };
  return view;
}
