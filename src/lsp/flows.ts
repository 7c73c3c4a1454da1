// The dataflows that a file is part of: its own, or those that use it as a module.
import { basename, dirname, join } from "node:path";
import type { Flow, Setting } from "../dataflow/model";
import { graphFilesOf } from "../dataflow/model";
import { readFlow } from "../dataflow/version/read-flow";
import { overlay } from "../host/overlay";
import { foldersUpFrom, markedProjectOf } from "../project/folders";
import { SourceFile, Unreadable } from "../source/file";
import { dataflowSetting } from "../workspace/dataflow-setting";
import { dialectByName } from "../workspace/dialect";
import { isGraph } from "../workspace/sniff";
import type { Workspace } from "../workspace/workspace";
import type { Checker } from "./checker";

type Texts = ReadonlyMap<string, SourceFile>;

/** Reads a dataflow with other text in some of its files. */
export function readWith(file: SourceFile, setting: Setting, texts: Texts): Flow | Unreadable {
  return readFlow(texts.get(file.path) ?? file, { ...setting, files: overlay(setting.files, texts) });
}

export function readAsFlow(file: SourceFile, workspace: Workspace, texts: Texts = new Map()): Flow | Unreadable {
  return readWith(file, dataflowSetting(workspace, workspace.project(file.path)), texts);
}

/**
 * The dataflows that use a module, open or not, and those that name it but cannot be read. dora wants a module inside
 * its dataflow's folder, so they all lie in the folders above it.
 */
export function usersOf(module: string, workspace: Workspace): (Flow | Unreadable)[] {
  const { files } = workspace.project(module);
  const paths = foldersUpFrom(dirname(module), markedProjectOf(dirname(module), files)).flatMap((folder) =>
    files.list(folder).flatMap((name) => (dialectByName(name) === "dataflow" ? [join(folder, name)] : [])),
  );
  return paths.flatMap<Flow | Unreadable>((path) => {
    const file = files.read(path);
    if (file instanceof Unreadable || !file.text.includes("module") || !isGraph("dataflow", file)) return [];
    const flow = readAsFlow(file, workspace);
    if (flow instanceof Unreadable) return file.text.includes(basename(module)) ? flow : [];
    return [...graphFilesOf(flow)].some((each) => each.path === module) ? flow : [];
  });
}

/** A dataflow that does nothing but use a module, so that the module can be read when no other does. */
export function wrapperOf(module: string): SourceFile {
  const text = JSON.stringify({ nodes: [{ id: "module", module: basename(module) }] });
  return new SourceFile(`${module}.user.yml`, "", text);
}

/** An open file as a part of a dataflow. */
export interface FlowFile {
  readonly flow: Flow;
  /** As the flow's spans have it. */
  readonly path: string;
}

export function flowOf(checker: Checker): FlowFile | undefined {
  const { inspection, kind } = checker.verdict();
  if (inspection) return inspection.examined.flow && { flow: inspection.examined.flow, path: inspection.file.path };
  const { file, workspace } = checker;
  const path = file.realPath;
  if (kind !== "module") return undefined;
  const flow =
    usersOf(path, workspace).find((each) => !(each instanceof Unreadable)) ?? readAsFlow(wrapperOf(path), workspace);
  return flow instanceof Unreadable ? undefined : { flow, path };
}
