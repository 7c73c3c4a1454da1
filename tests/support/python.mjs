// Real Python, as the judge of what the rules say of it. `PYTHON` names another interpreter, and `SAMPLES` multiplies the cases.
import { execFileSync } from "node:child_process";

export const PYTHON = process.env.PYTHON ?? "python3";
export const SAMPLES = Number(process.env.SAMPLES ?? 1);

/** What the function `judge` of this program gives for each case. One process answers for all. */
export function askPython(program, cases) {
  const main = "import json, sys\nprint(json.dumps([judge(*case) for case in json.load(sys.stdin)]))";
  const options = { input: JSON.stringify(cases), maxBuffer: 2 ** 28, env: { ...process.env, PYTHONUTF8: "1" } };
  return JSON.parse(execFileSync(PYTHON, ["-B", "-S", "-W", "ignore", "-c", `${program}\n${main}`], options));
}
