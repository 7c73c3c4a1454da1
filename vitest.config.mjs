import { join } from "node:path";

const shared = {
  // No test is timed. This only ends a hang.
  testTimeout: 60_000,
  // The files of one worker share the loaded library, which would cost each of them a second.
  isolate: false,
  // The optimizer would spend more on Ruff's WebAssembly than all the checks do. The commands tune V8 alike.
  execArgv: ["--no-wasm-tier-up", "--no-wasm-dynamic-tiering", "--no-turbo-inlining", "--min-semi-space-size=16"],
  env: {
    GRAPHVET_CACHE_DIR: join(import.meta.dirname, "node_modules", ".cache", "graphvet"),
    // Node reads these at each start, which takes longer than a check. No command uses the network.
    NODE_EXTRA_CA_CERTS: "",
  },
  // The tests load the built package as Node itself would.
  server: { deps: { external: [/\/dist\//] } },
};

const INSTALLED = "tests/package/install.test.mjs";

export default {
  test: {
    projects: [
      { test: { ...shared, name: "built", include: ["tests/**/*.test.mjs"], exclude: [INSTALLED] } },
      { test: { ...shared, name: "installed", include: [INSTALLED], globalSetup: "tests/support/pack.mjs" } },
    ],
  },
};
