import { pythonPackageAbove, type RequiresPython } from "../../project/python/start/requires-python";
import { type SyntaxFault, syntaxFaultOf } from "../../project/python/start/syntax";
import { memoize } from "../../source/memo";
import type { Flow } from "../model";
import { projectOf } from "../project/location";
import type { PythonNode } from "./python-nodes";

/** One interpreter must suit both the node's package and the package of each file that the node imports. */
export const syntaxFaultsOf = memoize(
  (node: PythonNode, flow: Flow): (SyntaxFault & { readonly limits: readonly RequiresPython[] })[] =>
    node.startup.files.flatMap((file) => {
      const own = pythonPackageAbove(file.path, projectOf(flow));
      const packages = own?.folder === node.package?.folder ? [own] : [node.package, own];
      const limits = packages.flatMap((each) => each?.requiresPython ?? []);
      const fault = syntaxFaultOf(
        file,
        limits.map(({ range }) => range),
        flow.setting.files,
      );
      return fault ? [{ ...fault, limits }] : [];
    }),
  (node, flow) => [flow, node.startup],
);
