import { diagramOf } from "../api/diagram";
import { capitalize } from "../findings/wording";
import { paintSvg } from "../report/picture/svg";
import { UsageError } from "../source/usage-error";
import type { Checker } from "./checker";
import type { Places } from "./places";
import type { Link, Picture } from "./protocol";

export async function pictureOf(checker: Checker, places: Places, showsClocks: boolean): Promise<Picture> {
  const { inspection, findings, failure } = checker.verdict();
  if (!inspection) return { problem: failure ?? "This file is neither a dataflow nor a campaign." };
  const diagram = diagramOf(inspection, showsClocks);
  if (!diagram) {
    const [first] = findings;
    return { problem: first ? `Line ${first.location.line}: ${first.message}.` : "This graph cannot be read." };
  }
  const links: Link[] = [];
  try {
    const svg = await paintSvg(diagram, {
      color: (name) => `var(--graph-${name})`,
      link: ({ at }) => links.push(places.ofSpan(at)) - 1,
    });
    const hasClocks = diagramOf(inspection, true)?.wires.some(({ kind }) => kind === "clock") ?? false;
    return { svg, links, hasClocks };
  } catch (error) {
    if (error instanceof UsageError) return { problem: `${capitalize(error.message)}.` };
    throw error;
  }
}
