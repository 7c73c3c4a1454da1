// The packed package, installed outside the checkout.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { HOME, TABLETOP, write } from "../support/project.mjs";

const installed = inject("installed");
const start = (program, args, cwd = installed) => execFileSync(program, args, { cwd, encoding: "utf8" });
const bin = (name) => join(installed, "node_modules", ".bin", name);

test("both commands validate a project, and the demo and the picture work", () => {
  expect(start(bin("graphvet"), ["validate", "graphs"], TABLETOP)).toMatch(/^unchecked: .*\nok: 5 graphs\n$/);
  expect(JSON.parse(start(bin("harness"), ["validate", "graphs/expert_t0.yaml"], TABLETOP)).ok).toBe(true);
  expect(start(bin("graphvet"), ["demo", "--audit"])).toMatch(
    /^dataflow: .*\ncampaign: .*\naudit: .*\nstatus: pass\n$/,
  );
  expect(start(bin("graphvet"), ["graph", "graphs/expert_l1.yaml"], TABLETOP)).toMatch(/^<svg/);
});

test("ESM and CommonJS get the same small API", () => {
  const script =
    'import * as esm from "graphvet"; import { createRequire } from "node:module"; const cjs = createRequire(import.meta.url)("graphvet"); console.log(Object.keys(esm).filter((name) => esm[name] === cjs[name]).join(" "))';
  write(installed, { "both.mjs": script });
  expect(start(process.execPath, ["both.mjs"]).trim()).toBe(
    "SAFE_PARALLELISM UsageError ValidationResult auditControllerCoverage createValidator describeFile explain lintRegistry listRules loadCampaign runDemo searchRegistry validateCampaign validateCampaignFile validateFile validateFixtureDir validateText",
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
