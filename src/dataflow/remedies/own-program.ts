// Whether a node stands for a program of the user's own: a mock, a candidate under test, or a process that attaches.
import { basename } from "node:path";
import type { Project } from "../../project/folders";
import { isInside } from "../../source/files";
import type { Flow, FlowNode, LocalProgram } from "../model";
import { fileRunBy, manifestsRunBy, vettedFileOf } from "../programs";
import { launchedOf } from "../project/arguments";
import { packages } from "../project/launch";
import type { Manifest } from "../registry/manifest";

/** The graph's project, and the root where that is not part of it. */
function placesToSearch({ project, setting }: Flow): Project[] {
  const root = setting.registry?.root;
  return root === undefined || isInside(project.folder, root) ? [project] : [project, { ...project, folder: root }];
}

function fileNamesOf(program: LocalProgram, flow: Flow): string[] {
  const own = basename(program.at.text);
  const launched = launchedOf(program, flow);
  if (!launched) return [own];
  return [own, launched.kind === "module" ? `${launched.word.split(".").at(-1)}.py` : basename(launched.word)];
}

/** The path may be wrong, and the program lie elsewhere. If that is the vetted source, nothing is lost. */
function existsElsewhere(program: LocalProgram, vetted: Manifest | undefined, flow: Flow): boolean {
  const { findNamed, searchesAll } = packages();
  const places = placesToSearch(flow);
  const namesakes = fileNamesOf(program, flow).flatMap((name) =>
    places.flatMap((place) => findNamed(name, "file", place)),
  );
  const source = vetted && vettedFileOf(vetted, flow);
  const isSource = (path: string): boolean => source !== undefined && flow.setting.files.realPath(path) === source;
  // Under a vetted id, the id says which of several namesakes is meant.
  if (vetted === program.node.manifest && namesakes.some(isSource)) return false;
  return !namesakes.every(isSource) || !places.every(searchesAll);
}

/** No fix may put `vetted`, or with none any vetted node, in the place of such a program. */
export function hasOwnProgram(node: FlowNode, vetted: Manifest | undefined, flow: Flow): boolean {
  const { programs } = node;
  if (programs.some(({ origin }) => origin !== "file")) return true;
  if (fileRunBy(node, flow) !== undefined) return manifestsRunBy(node, flow).length === 0;
  return programs.some(
    (program) => program.origin === "file" && (program.builds.length > 0 || existsElsewhere(program, vetted, flow)),
  );
}
