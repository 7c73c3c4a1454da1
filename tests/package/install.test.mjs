// The packed package, installed outside the checkout.
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { allCodesOf, HOME, TABLETOP, write } from "../support/project.mjs";

const installed = inject("installed");
const start = (program, args, cwd = installed) => execFileSync(program, args, { cwd, encoding: "utf8" });
const bin = (name) => join(installed, "node_modules", ".bin", name);

test("both commands validate a project, and the demo and the picture work", () => {
  expect(start(bin("graphvet"), ["validate", "graphs"], TABLETOP)).toMatch(/^dora: .*\nunchecked: .*\nok: 5 graphs\n$/);
  expect(JSON.parse(start(bin("harness"), ["validate", "graphs/expert_t0.yaml"], TABLETOP)).ok).toBe(true);
  expect(start(bin("graphvet"), ["demo", "--audit"])).toMatch(
    /^dataflow: .*\ncampaign: .*\naudit: .*\nstatus: pass\n$/,
  );
  expect(start(bin("graphvet"), ["graph", "graphs/expert_l1.yaml"], TABLETOP)).toMatch(/^<svg/);
});

test("it reads the code of the example that it ships", () => {
  const cwd = join(installed, "node_modules", "graphvet", "examples", "greenhouse");
  const check = (name) => JSON.parse(start(bin("graphvet"), ["validate", "--json", "--no-cache", name], cwd));
  const report = check("dataflow.yml");
  expect([allCodesOf(report), report.unchecked]).toEqual([[], undefined]);
  expect(allCodesOf(check("draft.yml"))).toContain("OUTPUT_NEVER_SENT");
});

test("both servers answer", () => {
  const initialize = (params) => JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params });
  const answer = (server, input) => spawnSync(bin("graphvet"), [server], { cwd: installed, input }).stdout.toString();
  const editor = initialize({ processId: null, rootUri: null, capabilities: {} });
  const agent = initialize({
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "t", version: "0" },
  });
  expect(answer("lsp", `Content-Length: ${editor.length}\r\n\r\n${editor}`)).toContain("hoverProvider");
  expect(answer("mcp", `${agent}\n`)).toContain("serverInfo");
});

test("ESM and CommonJS get the same small API", () => {
  const script =
    'import * as esm from "graphvet"; import { createRequire } from "node:module"; const cjs = createRequire(import.meta.url)("graphvet"); console.log(Object.keys(esm).filter((name) => esm[name] === cjs[name]).join(" "))';
  write(installed, { "both.mjs": script });
  expect(start(process.execPath, ["both.mjs"]).trim()).toBe(
    "SAFE_PARALLELISM UsageError ValidationResult auditControllerCoverage createValidator describeFile explain lintRegistry listRules loadCampaign preflightFile runDemo searchRegistry validateCampaign validateCampaignFile validateFile validateFixtureDir validateText",
  );
});

test("its types check for both, with no other package installed", () => {
  const program = `import { validateCampaign, validateFile } from "graphvet";
const report = validateFile("g.yaml", { dora: 0 });
export const line: number | undefined = "result" in report ? undefined : report.errors[0]?.location.line;
// @ts-expect-error
export const wrong: string = validateCampaign({}).ok;`;
  write(installed, { "typed.mts": program, "typed.cts": program });
  expect(
    start(join(HOME, "node_modules", ".bin", "tsc"), [
      "--noEmit",
      "--strict",
      "--module",
      "nodenext",
      "--types",
      "",
      "typed.mts",
      "typed.cts",
    ]),
  ).toBe("");
});
