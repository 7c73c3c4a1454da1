// The parts below the public API that let a test run rules on a host in memory, in any order.
import { createRequire } from "node:module";
import { join } from "node:path";
import { compileFunction } from "node:vm";
import { buildSync } from "esbuild";

const HOME = join(import.meta.dirname, "..", "..");

const contents = `
  export { listRules } from "./src/api/explain";
  export { descriptionOf } from "./src/api/describe";
  export { initRegistryOf } from "./src/api/init";
  export { lockRegistryOf } from "./src/api/lock";
  export { inspect } from "./src/api/inspect";
  export { changesFor, openGraph } from "./src/api/inspection";
  export { inspectHere, withMachine } from "./src/api/preflight";
  export { machineProbes } from "./src/host/probes";
  export { factsOf } from "./src/code/stored-facts";
  export { ignoreCommentsIn } from "./src/dataflow/ignore-comments";
  export { readContractFile } from "./src/dataflow/contracts/contract-file";
  export { needsOf } from "./src/dataflow/messages/behaviour";
  export { meets, summarize } from "./src/dataflow/messages/message";
  export { messageOn } from "./src/dataflow/messages/sent";
  export { pythonNodesOf } from "./src/dataflow/start/python-nodes";
  export { readModuleNames } from "./src/code/python/start/module-names";
  export { syntaxFailureIn } from "./src/project/python/start/syntax-errors";
  export { stepsOf } from "./src/project/build/steps";
  export { manifestIn } from "./src/project/cargo/manifest";
  export { cmakeProjectIn } from "./src/project/cmake/targets";
  export { pythonPackageIn } from "./src/project/python/package";
  export { DATAFLOW_RULES } from "./src/dataflow/rules";
  export { CAMPAIGN_RULES } from "./src/campaign/rules";
  export { diskCache } from "./src/host/disk-cache";
  export { contentStore } from "./src/host/store";
  export { memoryHost } from "./src/host/memory";
  export { nodeHost } from "./src/host/node-host";
  export { overlay } from "./src/host/overlay";
  export { pathsIn } from "./src/host/recorder";
  export { snapshot } from "./src/host/snapshot";
  export { formatPatch } from "./src/report/patch";
  export { UsageError } from "./src/source/usage-error";
  export { scanFolder } from "./src/workspace/discovery";
  export { Workspace } from "./src/workspace/workspace";`;
const [bundle] = buildSync({
  stdin: { contents, resolveDir: HOME },
  bundle: true,
  platform: "node",
  mainFields: ["module", "main"],
  external: ["@astral-sh/ruff-wasm-nodejs"],
  define: { BUILD_HASH: '"tests"' },
  write: false,
}).outputFiles;
const module = { exports: {} };
compileFunction(bundle.text, ["module", "require"])(module, createRequire(join(HOME, "package.json")));

export const internals = module.exports;

/** Checks the graph `name` among `files`, with no disk, Python or environment behind them. */
export function inMemory(files, { name = "flow.yml", env, ...options } = {}) {
  const { inspect, memoryHost, Workspace } = internals;
  return inspect(new Workspace(memoryHost(files, env), options), name);
}
