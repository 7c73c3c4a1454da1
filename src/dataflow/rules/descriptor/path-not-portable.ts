import { extname, isAbsolute } from "node:path";
import { quoted } from "../../../findings/wording";
import { deployField } from "../../programs";
import { type DataflowRule, inNode } from "../../rule";
import { examplesIn } from "../../rule-examples";

const EXAMPLE = `nodes:
  - id: camera
    path: nodes/camera.py
    deploy: {machine: robot, working_dir: /opt/robot}
`;

export const pathNotPortable: DataflowRule = {
  code: "PATH_NOT_PORTABLE",
  severity: "warning",
  summary: "A graph that spans machines has a relative path",
  why: "When a node runs on another machine, each daemon (from dora 0.3.12) resolves paths in a scratch folder of its own, not beside the dataflow.",
  remedy: "Give the node `deploy.working_dir`, an absolute path, or a `git` source.",
  examples: examplesIn("plain", EXAMPLE, ", working_dir: /opt/robot", ""),
  // A path that is right on this machine may be wrong on the one that runs the node.
  blocksFixes: true,
  *check(flow) {
    const machine = flow.nodes.map((node) => deployField(node, "machine")).find(Boolean);
    if (!machine) return;
    const { dora } = flow;
    for (const { node, at, mayBeCommand } of flow.localPrograms) {
      if (isAbsolute(at.text) || deployField(node, "working_dir") || (mayBeCommand && extname(at.text) === ""))
        continue;
      const own = deployField(node, "machine");
      if (own && dora.has("remotePathMustBeAbsolute")) {
        const detail = `${dora.name} needs an absolute path for a node on another machine`;
        yield { ...inNode(node, at), detail, hint: "Write the path that the program has on that machine." };
      }
      // Between these two, a daemon uses the dataflow's folder if its machine has one, which no file here tells.
      if (!dora.has("runsInScratchFolder")) continue;
      const placed = own ?? machine;
      yield {
        ...inNode(node, at),
        detail: `in a graph that spans machines, dora looks for ${quoted(at.text)} in the daemon's scratch folder`,
        hint: `Set \`${dora.deployKey}.working_dir\` on this node to the folder that its path starts at, or write an absolute path.`,
        related: [{ message: "this puts a node on another machine", at: placed }],
      };
    }
  },
};
