// Reads a dataflow as the dora of its project would.
import { dirname } from "node:path";
import { foldersUpFrom, projectAround } from "../../project/folders";
import { type SourceFile, Unreadable } from "../../source/file";
import { caching, type Files } from "../../source/files";
import type { Dora } from "../dora/dora";
import type { Flow, Setting } from "../model";
import { readFlowAs } from "../read";
import { chooseDora } from "./choose";
import type { Claim } from "./claim";
import { mayTellVersion } from "./file-names";
import { claimReader, claimsOf } from "./nodes";

const stepsIn = caching((folder: string, files: Files) => {
  const names = files.list(folder).filter(mayTellVersion);
  return names.length > 0 ? claimReader().claimsOfFolder(folder, names, files) : [];
});

/** The graph's folder, and then each parent inside the project. */
function stepsAround({ path }: SourceFile, { files, cwd }: Setting): (readonly Claim[])[] {
  const folder = files.realPath(dirname(path)) ?? dirname(path);
  return foldersUpFrom(folder, projectAround(folder, cwd, files).folder).flatMap((each) => stepsIn(each, files));
}

/** For a file that cannot be read as a dataflow. */
export function doraAround(file: SourceFile, setting: Setting): Dora {
  return setting.dora ?? chooseDora(stepsAround(file, setting), setting.files);
}

const isSame = (a: Dora, b: Dora): boolean =>
  a.version === b.version && a.from === b.from && a.possible.join() === b.possible.join();

/** The nodes and their fields help to tell the version, so the file is read again where they change the answer. */
export function readFlow(file: SourceFile, setting: Setting): Flow | Unreadable {
  const likely = doraAround(file, setting);
  const flow = readFlowAs(file, setting, likely);
  if (setting.dora || flow instanceof Unreadable) return flow;
  const ofNodes = new Set(flow.programs.flatMap((program) => claimsOf(program, flow)));
  const dora = chooseDora([[...ofNodes], ...stepsAround(file, setting)], setting.files, flow.notes);
  return isSame(dora, likely) ? flow : readFlowAs(file, setting, dora);
}
