import { capitalize } from "../findings/wording";
import { pageDataOf } from "../report/picture/drawings";
import type { PageRequest } from "../report/picture/page-data";
import { UsageError } from "../source/usage-error";
import type { Checker } from "./checker";
import type { Places } from "./places";
import type { Picture } from "./protocol";

export async function pictureOf(checker: Checker, places: Places, request: PageRequest): Promise<Picture> {
  const { kind, inspection, findings, failure } = checker.verdict();
  if (kind === "excluded") return { problem: "`exclude` in graphvet.toml leaves this file out." };
  if (kind === "module") return { problem: "This is a module. Show the graph of a dataflow that uses it." };
  if (!inspection) return { problem: failure ?? "This file is neither a dataflow nor a campaign." };
  try {
    const drawn = await pageDataOf(inspection, request);
    if (!drawn) {
      const [first] = findings;
      return { problem: first ? `Line ${first.location.line}: ${first.message}.` : "This graph cannot be read." };
    }
    const files = new Set(drawn.places.map(({ file }) => file));
    return {
      ...drawn.data,
      links: drawn.places.map((at) => places.ofSpan(at)),
      texts: Object.fromEntries(Array.from(files, ({ path, text }) => [places.targetOf(path).uri, text])),
    };
  } catch (error) {
    if (error instanceof UsageError) return { problem: `${capitalize(error.message)}.` };
    throw error;
  }
}
