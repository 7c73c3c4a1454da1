// Which files may be replaced by a turn plan. A graph's author chooses the path, and must not destroy other data that way.
import { dirname, join, parse, posix, relative } from "node:path";
import { quoted } from "../../findings/wording";
import { ifReadable, type SourceFile, Unreadable } from "../../source/file";
import { destinationOf, isInside, under } from "../../source/files";
import { parseJsonOnDemand } from "../../source/json-on-demand";
import { DEFAULT_MAX_SIZE } from "../../source/limits";
import { field } from "../../source/tree";
import type { Flow } from "../model";
import { readFlow } from "../version/read-flow";
import { mayHaveHiddenParticipants } from "./participants";
import { canonicalPlan, compilePlan, namedPlansOf } from "./plan";

/** How a plan of ours begins, also when it was cut short or has the marks of a merge conflict. */
const START_OF_PLAN = /^(<{7}.*\n)?\{"barrier":"[^"]*","bridge":"/;

export function readPlan(path: string, flow: Flow): SourceFile | Unreadable {
  return flow.setting.files.read(path, { maxSize: Math.max(DEFAULT_MAX_SIZE, 4 * (compilePlan(flow)?.length ?? 0)) });
}

/** Whether a file holds this plan, however it is laid out; or why nobody can tell. */
export function holdsPlan(file: SourceFile | Unreadable, plan: string): boolean | Unreadable {
  if (file instanceof Unreadable) return file;
  if (file.text.trimEnd() === plan) return true;
  const tree = parseJsonOnDemand(file);
  return tree instanceof Unreadable ? tree : canonicalPlan(tree) === plan;
}

function isEmptyOrPlan(file: SourceFile): boolean {
  if (file.text.trim() === "" || START_OF_PLAN.test(file.text)) return true;
  const tree = parseJsonOnDemand(file);
  if (tree instanceof Unreadable) return false;
  const kinds = ["bridge", "barrier", "participants"].map((key) => field(tree, key)?.kind);
  return kinds.join() === "scalar,scalar,mapping";
}

/** Another dataflow, beside this one or near the plan, that names this file and needs it as it is. */
function otherOwner(target: string, file: SourceFile, flow: Flow): string | undefined {
  const { files } = flow.setting;
  const own = files.realPath(flow.tree.file.path);
  const folders = [...new Set([flow.folder, dirname(target), dirname(dirname(target))])];
  const paths = folders.flatMap((folder) => files.list(folder).map((name) => join(folder, name)));
  const owner = paths.find((path) => {
    const graph = /\.ya?ml$/i.test(path) && files.realPath(path) !== own ? ifReadable(files.read(path)) : undefined;
    if (!graph) return false;
    // Only to save time: a name can also come from a module, or lead through a link.
    const mentions = (text: string): boolean => graph.text.includes(text);
    if (!mentions(flow.policy.env.turn_plan) && !mentions("module")) return false;
    const other = readFlow(graph, flow.setting);
    if (other instanceof Unreadable) return mentions(parse(target).base);
    if (!namedPlansOf(other).some((plan) => files.realPath(plan.path) === target)) return false;
    const plan = compilePlan(other);
    // A graph that is broken for now may need the file again once it is fixed.
    return !plan || mayHaveHiddenParticipants(other) || holdsPlan(file, plan) === true;
  });
  return owner && relative(flow.folder, owner);
}

/** Why the file that is there must stay as it is, if so. */
export function whyKept(path: string, flow: Flow): string | undefined {
  const { files } = flow.setting;
  const target = files.realPath(path);
  if (!target) return undefined;
  const file = readPlan(target, flow);
  if (file instanceof Unreadable || !isEmptyOrPlan(file)) return "holds other data than a turn plan";
  const owner = holdsPlan(file, compilePlan(flow) ?? "") === true ? undefined : otherOwner(target, file, flow);
  return owner && `is the turn plan of ${quoted(owner)}`;
}

/** Why no plan may be written to a path, if so. */
export function whyNotWritable(path: string, flow: Flow): string | undefined {
  const { files, registry } = flow.setting;
  const [root, target] = [registry && files.realPath(registry.root), destinationOf(path, files)];
  if (!root || !target || !isInside(root, target)) return "is not inside the root";
  if (!target.endsWith(".json")) return "is a link to a file of another kind";
  if (/(^|[\\/])\./.test(relative(root, target))) return "is in a hidden file or folder";
  return isInside(join(root, "registry"), target) ? "is inside `registry/`" : whyKept(target, flow);
}

/** A path for this graph's plan that holds nothing else, from the graph's folder. */
export function ownPlanName(flow: Flow): string {
  const stem = parse(flow.tree.file.path).name.replace(/[^\w.-]+/g, "") || "graph";
  for (let copy = 1; ; copy++) {
    const name = posix.join("turn_plans", `${stem}${copy > 1 ? `_${copy}` : ""}.json`);
    if (!whyKept(under(flow.folder, name), flow)) return name;
  }
}

/** The plan files that a graph with no other error may have written, by their real paths, with their new text. */
export function plansToWrite(flow: Flow): { path: string; text: string }[] {
  const plan = compilePlan(flow);
  const writable = plan ? namedPlansOf(flow).filter(({ path }) => !whyNotWritable(path, flow)) : [];
  const paths = new Set(writable.flatMap(({ path }) => destinationOf(path, flow.setting.files) ?? []));
  return Array.from(paths, (path) => ({ path, text: `${plan}\n` }));
}
