import fc from "fast-check";
import { expect, test } from "vitest";
import { converts } from "../../../../src/code/python/start/numbers";
import { askPython, SAMPLES } from "../../../support/python.mjs";

const JUDGE = `
def judge(text, kind):
    try:
        {"int": int, "float": float}[kind](text)
        return True
    except ValueError:
        return False`;

const PIECES = [..."0017__..eE+-  ,x\n\t\u00a0\u001c\ufeff٣２½²ı", "inf", "Infinity", "NaN", "0x", "true", "j"];

test("a text converts exactly when Python's int() or float() takes it", () => {
  const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 5 }).map((pieces) => pieces.join(""));
  const cases = fc.sample(fc.tuple(text, fc.constantFrom("int", "float")), { seed: 1, numRuns: 4000 * SAMPLES });
  const verdicts = askPython(JUDGE, cases);
  expect(verdicts.filter(Boolean).length).toBeGreaterThan(100);
  expect(cases.filter(([each, type], index) => converts(each, type) !== verdicts[index])).toEqual([]);
});
