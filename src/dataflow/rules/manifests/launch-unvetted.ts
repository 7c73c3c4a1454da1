import { examplePair } from "../../../findings/rule";
import { quoted } from "../../../findings/wording";
import type { Span } from "../../../source/file";
import { scalarField } from "../../../source/tree";
import { envOf, usesField } from "../../model";
import { type DataflowRule, inNode, vettedNodes } from "../../rule";
import { CAMERA } from "../../rule-examples";

/** Each decides which interpreter starts, or what it imports. */
const CODE_PATHS = ["PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "PATH"];

export const launchUnvetted: DataflowRule = {
  code: "LAUNCH_UNVETTED",
  severity: "warning",
  needs: "manifests",
  summary: "A vetted node has `build`, `args`, or a search path in its env",
  why: "The manifest vouches for one file as it is. A build can rewrite it, arguments can redirect it, and `PYTHONPATH`, `PYTHONHOME`, `PYTHONUSERBASE` or `PATH` can replace what it imports or runs.",
  remedy: "Remove the setting, or have a person review it.",
  examples: examplePair(CAMERA, "camera.py\n", "camera.py\n    args: --plugin /tmp/extra.py\n"),
  *check(flow) {
    const mayHaveFields = usesField(flow, "build", "args");
    for (const node of vettedNodes(flow)) {
      if (!mayHaveFields && !CODE_PATHS.some((key) => envOf(node, key))) continue;
      const settings: [string, Span | undefined][] = node.scope.builds.map((build) => ["build", build]);
      for (const { tree } of node.written.parts)
        settings.push(["build", scalarField(tree, "build")], ["args", scalarField(tree, "args")]);
      for (const key of CODE_PATHS) settings.push([key, envOf(node, key)?.value]);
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
