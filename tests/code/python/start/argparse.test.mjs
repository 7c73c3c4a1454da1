import fc from "fast-check";
import { expect, test } from "vitest";
import { refusalsOf } from "../../../../src/code/python/start/argparse";
import { askPython, SAMPLES } from "../../../support/python.mjs";

const JUDGE = `
import argparse
class Parser(argparse.ArgumentParser):
    def error(self, message):
        raise SystemExit(2)
def judge(declared, prefixes, lenient, words):
    parser = Parser(allow_abbrev=prefixes, add_help=False)
    for names, options in declared:
        if "type" in options:
            options["type"] = {"int": int, "float": float}[options["type"]]
        parser.add_argument(*names, **options)
    try:
        (parser.parse_known_args if lenient else parser.parse_args)(words)
        return False
    except SystemExit:
        return True`;

const NAMES = [
  ["--rate", "-r"],
  ["--range"],
  ["--mode", "-m"],
  ["--model"],
  ["-v"],
  ["-size"],
  ["--lo", "--low"],
  ["a"],
  ["b"],
];
const OPTIONS = [
  {},
  {},
  { type: "int" },
  { type: "float" },
  { choices: ["eco", "3"] },
  { type: "int", choices: [3, -2] },
  { nargs: "?" },
  { nargs: "*", type: "int" },
  { nargs: "+" },
  { nargs: 2, type: "float" },
  { action: "store_true" },
  { required: true },
];
const FLAGS = "--rate --ra --rat --range --mode --mod --model --l --lo --other -r -m -v -vr -vv -r3 -size -s -x";
const WORDS = `${FLAGS} --rate=3 --mode=eco --mod= -r=3 -v=1 3 3 3 03 -2 -1e3 0.5 eco eco fast - --`.split(" ");

function modelOf([names, { nargs = 1, action, required = false, type = "str", choices }]) {
  const [fewestValues, mostValues] = action ? [0, 0] : ({ "?": [0, 1], "*": [0], "+": [1] }[nargs] ?? [nargs, nargs]);
  return { names, fewestValues, mostValues, isRequired: required, type, choices };
}

test("argparse refuses each command line that the model refuses, and few others", () => {
  const declared = fc
    .uniqueArray(fc.tuple(fc.constantFrom(...NAMES), fc.constantFrom(...OPTIONS)), { selector: ([names]) => names })
    .map((all) => all.filter(([[name], { action, required }]) => name.startsWith("-") || !(action || required)));
  const words = fc.array(fc.constantFrom(...WORDS, "-a b", ""), { maxLength: 4 });
  const cases = fc.sample(fc.tuple(declared, fc.boolean(), fc.boolean(), words), { seed: 1, numRuns: 1500 * SAMPLES });
  const byPython = askPython(JUDGE, cases);
  const byModel = cases.map(
    ([all, allowsPrefixes, ignoresUnknown, line]) =>
      refusalsOf({ arguments: all.map(modelOf), allowsPrefixes, ignoresUnknown }, line).length > 0,
  );
  const wrong = cases.filter((_, index) => byModel[index] && !byPython[index]);
  expect(wrong.slice(0, 5).map((each) => JSON.stringify(each))).toEqual([]);
  expect(byPython.filter((isRefused) => !isRefused).length).toBeGreaterThan(cases.length / 10);
  expect(byModel.filter(Boolean).length / byPython.filter(Boolean).length).toBeGreaterThan(0.75);
});
