import { hasLock } from "../../lock/place";
import type { DataflowRule } from "../../rule";
import { examplesIn } from "../../rule-examples";

export const sourceChanged: DataflowRule = {
  code: "SOURCE_CHANGED",
  severity: "error",
  needs: "manifests",
  summary: "A vetted file is not what the registry's lock records",
  why:
    "A review holds for the files as they were. `registry/graphvet.lock` records each manifest, its source and the " +
    "project's modules and packages that it imports, and also the schemas and the config. A lock that is broken, or of a later " +
    "version, fails every graph. Without a lock, this rule does not run.",
  remedy:
    "Undo the change, or have it reviewed. The reviewer then runs `graphvet registry lock`, and commits the lock.",
  examples: examplesIn("locked", "nodes:\n  - id: reviewed-sensor\n", "reviewed", "edited"),
  check(flow) {
    const root = flow.setting.registry?.root;
    if (!root || !hasLock(root, flow.setting.files)) return [];
    return (require("../../lock/faults") as typeof import("../../lock/faults")).lockFaults(flow, root);
  },
};
