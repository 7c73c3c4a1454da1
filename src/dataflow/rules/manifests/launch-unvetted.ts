import { examplePair } from "../../../findings/rule";
import { names, quoted } from "../../../findings/wording";
import type { Span } from "../../../source/file";
import { memoize } from "../../../source/memo";
import { scalarField } from "../../../source/tree";
import { envLayersOf, envOf } from "../../model";
import { type DataflowRule, inNode, vettedNodes } from "../../rule";
import { CAMERA } from "../../rule-examples";

/** Each decides which interpreter starts, or what it imports. */
const SEARCH_PATHS = ["PATH", "HOME", "VIRTUAL_ENV"];
/** Any other variable of Python counts, also one that a later Python adds. */
const HARMLESS = [
  "PYTHONUNBUFFERED",
  "PYTHONDONTWRITEBYTECODE",
  "PYTHONHASHSEED",
  "PYTHONFAULTHANDLER",
  "PYTHONIOENCODING",
  "PYTHONUTF8",
];

/** Once for each `env`, since all nodes share the top-level one. */
const riskyKeysIn = memoize((env: ReadonlyMap<string, unknown>): string[] =>
  [...env.keys()].filter((key) => SEARCH_PATHS.includes(key) || (key.startsWith("PYTHON") && !HARMLESS.includes(key))),
);

export const launchUnvetted: DataflowRule = {
  code: "LAUNCH_UNVETTED",
  severity: "warning",
  needs: "manifests",
  summary: "A vetted node has `build`, `args`, or a variable that can change what it runs",
  why:
    "The manifest vouches for one file as it is. A build can rewrite it, and arguments can redirect it. `PATH`, `HOME`, " +
    "`VIRTUAL_ENV` and most of Python's own variables can replace what it imports or runs: `PYTHONPYCACHEPREFIX` loads " +
    `other bytecode, and \`PYTHONOPTIMIZE\` removes each \`assert\`. Only ${names(HARMLESS)} are harmless.`,
  remedy: "Remove the setting, or have a person review it.",
  examples: examplePair(CAMERA, "camera.py\n", "camera.py\n    args: --plugin /tmp/extra.py\n"),
  *check(flow) {
    for (const node of vettedNodes(flow)) {
      const keys = envLayersOf(node).flatMap(riskyKeysIn);
      const settings: [string, Span | undefined][] = node.scope.builds.map((build) => ["build", build]);
      for (const { tree } of node.written.parts)
        settings.push(["build", scalarField(tree, "build")], ["args", scalarField(tree, "args")]);
      for (const key of new Set(keys)) settings.push([key, envOf(node, key)?.value]);
      for (const [name, at] of settings) {
        if (!at) continue;
        yield {
          ...inNode(node, at),
          detail: `${quoted(name)} can change what ${quoted(node.id)} runs, and its manifest does not vouch for that`,
          hint: `Remove ${quoted(name)}, or have a person review it.`,
        };
      }
    }
  },
};
