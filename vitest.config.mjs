export default {
  test: {
    include: ["tests/**/*.test.mjs"],
    globalSetup: "tests/support/pack.mjs",
    // No test is timed. This only ends a hang.
    testTimeout: 60_000,
    // The tests load the built package as Node itself would.
    server: { deps: { external: [/\/dist\//] } },
  },
};
