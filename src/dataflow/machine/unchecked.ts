// What `preflight` could not tell about each node.
import { names, quoted } from "../../findings/wording";
import { groupBy } from "../../graph/digraph";
import { isUnknown } from "../../project/unknown";
import type { Flow, LocalProgram, OtherProgram, Program } from "../model";
import type { Unchecked } from "../unchecked";
import { answeredNodesOf, doraModuleOf, type PythonRun } from "./answers";
import { machineOf, uvOf } from "./environments";
import { pythonChoicesOf } from "./interpreter";
import { missingModulesIn } from "./missing-modules";
import { programFileOf } from "./program-file";
import { crateOf } from "./requirements";

const NOT_STARTED_FROM_HERE: Record<OtherProgram["origin"], string | undefined> = {
  git: "it runs in a clone that dora makes",
  hub: "it runs from a package that dora fetches",
  url: "its program is downloaded",
  shell: "it is a shell command",
  dynamic: "it is started by hand, with any Python",
  variable: "its path holds a variable",
  ros2: "it needs ROS 2, which is not looked for",
};

function* doubtsAboutRun(run: PythonRun, flow: Flow): Iterable<string> {
  const { code, inquiry } = run;
  if (!code?.launch.start || !code.startup.facts) yield "none of its code was read, so its imports are not known";
  for (const [source, same] of groupBy(missingModulesIn(run, flow), ({ mayComeFrom }) => mayComeFrom ?? ""))
    if (source) yield `its Python lacks ${names(same.map(({ dotted }) => dotted))}, which ${source} may provide`;
  if (inquiry.sources.some((answer) => answer()?.is === "unknown"))
    yield "its Python failed to compile a file, with no syntax error";
  const dora = doraModuleOf(run, flow);
  if (dora?.is === "dora-rs" && !dora.version) yield "its dora-rs has no record of its version";
}

function* doubtsAboutLocal(program: LocalProgram, flow: Flow): Iterable<string> {
  const choice = pythonChoicesOf(flow).get(program);
  if (choice && isUnknown(choice)) yield choice.reason;
  const needsUv = machineOf(flow).usesUv && !(choice?.is === "found" && choice.chosenBy === "dora");
  if (needsUv && !uvOf(flow)) yield "with `--uv` dora starts it through uv, which is not on PATH";
  const isCompiled = !choice && typeof programFileOf(program, flow) === "string";
  if (isCompiled && !crateOf(program, flow)) yield "the version of dora that its program uses is not known";
}

export function uncheckedOnMachine(flow: Flow): Unchecked[] {
  const { dora } = machineOf(flow);
  const answered = new Map(answeredNodesOf(flow).map((node) => [node.program, node]));
  function* doubtsAbout(program: Program): Iterable<string | undefined> {
    if (program.node.isRemote) return yield "it runs on another machine";
    if (dora?.problem) yield `\`dora --version\` ${dora.problem}`;
    if (program.origin !== "file") return yield NOT_STARTED_FROM_HERE[program.origin];
    const node = answered.get(program);
    yield* doubtsAboutLocal(program, flow);
    if (!node) return;
    const { facts, inquiry } = node;
    if (typeof facts === "string")
      yield `the interpreter ${quoted(flow.setting.files.nameOf(inquiry.session.path))} ${facts}`;
    else yield* doubtsAboutRun({ ...node, facts }, flow);
  }

  return flow.nodes.flatMap((node) => {
    const reasons =
      node.programs.length > 0 ? node.programs.flatMap((each) => [...doubtsAbout(each)]) : ["it names no program"];
    return [...new Set(reasons)].flatMap((reason) =>
      reason ? [{ node: node.id, what: "machine" as const, reason }] : [],
    );
  });
}
