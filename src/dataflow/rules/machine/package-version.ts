import { quote } from "shlex";
import { quoted } from "../../../findings/wording";
import { groupBy } from "../../../graph/digraph";
import { placeOfDependency } from "../../../project/dependencies/dependency";
import {
  doraMismatchOf,
  environmentKey,
  inactiveRunsOf,
  installedVersion,
  type PythonRun,
  pythonName,
  pythonRunsOf,
} from "../../machine/answers";
import { installCommand, pasted } from "../../machine/commands";
import { machineOf, uvOf } from "../../machine/environments";
import { activationHint } from "../../machine/install-hints";
import { isSyncedAtLaunch } from "../../machine/missing-modules";
import { isOutside, isSatisfiable } from "../../machine/ranges";
import { isRequired, pythonRangeOf, requirementsOf } from "../../machine/requirements";
import type { Flow } from "../../model";
import { type FlowFault, lineOf, onProgram } from "../../rule";
import { examplesIn, PLAIN } from "../../rule-examples";
import { forNodes, type MachineRule } from "./rule";

function otherPython(run: PythonRun, range: string, flow: Flow): string {
  const inactive = inactiveRunsOf(run).find(({ facts }) => !isOutside(facts.version, range));
  if (inactive) return activationHint(inactive, "a Python that fits", flow);
  if (run.interpreter.chosenBy === "dora")
    return "Put a version in that range into `.python-version`, and run `dora build --uv` again.";
  const command = uvOf(flow) ? `, as with ${pasted(`uv venv --python ${quote(range)}`)},` : "";
  return `Make the environment with a Python in that range${command} and install the node there. Or widen the range, if the code allows it.`;
}

function* pythonsOutside(runs: readonly PythonRun[], flow: Flow): Iterable<FlowFault> {
  const outside = runs.flatMap((run) => {
    const wanted = pythonRangeOf(run, flow);
    return wanted && isOutside(run.facts.version, wanted.range) ? [{ run, ...wanted }] : [];
  });
  const [first] = outside;
  if (!first) return;
  const places = new Map(outside.map(({ range, at }) => [at.file.path, { range, at }]));
  const ranges = [...new Set(outside.map(({ range }) => range))].join(",");
  const affected = outside.map(({ run }) => run);
  yield {
    ...onProgram(first.run.program),
    detail: `${forNodes(affected, "needs", "need")} Python ${quoted(ranges)} (${quoted(lineOf(first.at))}), but would get ${pythonName(first.run, flow)}`,
    hint: otherPython(first.run, ranges, flow),
    related: Array.from(places.values(), ({ range, at }) => ({ message: `asks for Python ${quoted(range)}`, at })),
  };
}

function otherVersion(run: PythonRun, name: string, range: string, flow: Flow): string {
  const inactive = inactiveRunsOf(run).find((there) => {
    const version = installedVersion(name, there, flow);
    return version && !isOutside(version, range);
  });
  if (inactive) return activationHint(inactive, "a version that fits", flow);
  const command = pasted(installCommand(quote(name + range), run.interpreter, run.facts, flow));
  const dora = name === "dora-rs" && machineOf(flow).dora?.version;
  if (!dora || !isOutside(dora, range)) return `Run ${command}.`;
  return `dora ${dora} is outside that range too. Change the range; or run ${command}, and install a dora in it.`;
}

function* distributionsOutside(runs: readonly PythonRun[], flow: Flow): Iterable<FlowFault> {
  const asked = runs.flatMap((run) =>
    requirementsOf(run, flow)
      .filter((each) => isRequired(each, run, flow) && each.source === "index" && each.specifier !== "")
      .map((requirement) => ({ run, requirement, version: installedVersion(requirement.name, run, flow) })),
  );
  for (const [name, all] of groupBy(asked, ({ requirement }) => requirement.name)) {
    const outside = all.filter(({ version, requirement }) => version && isOutside(version, requirement.specifier));
    const [first] = outside;
    if (!first) continue;
    const { run, requirement, version } = first;
    const range = [...new Set(all.flatMap((each) => each.requirement.specifier.split(",")))].join(",");
    const dora = machineOf(flow).dora?.version;
    // The command of DORA_VERSION fixes this too.
    if (name === "dora-rs" && dora && !isOutside(dora, range) && doraMismatchOf(run, flow)) continue;
    const isPossible = isSatisfiable(range);
    const shown = new Map(
      (isPossible ? outside : all).map(({ requirement }) => [lineOf(placeOfDependency(requirement)), requirement]),
    );
    const affected = outside.map((each) => each.run);
    yield {
      ...onProgram(run.program),
      detail: `${forNodes(affected, "needs", "need")} ${quoted(name + requirement.specifier)} (${quoted(lineOf(placeOfDependency(requirement)))}), but ${pythonName(run, flow)} has version ${version}`,
      hint: isPossible
        ? otherVersion(run, name, range, flow)
        : `No version fits all that this environment is asked for: ${quoted(range)}. Change a range, or give the nodes separate environments.`,
      related: Array.from(shown.values(), (each) => ({
        message: `asks for ${quoted(name + each.specifier)}`,
        at: placeOfDependency(each),
      })),
    };
  }
}

export const packageVersion: MachineRule = {
  code: "PACKAGE_VERSION",
  severity: "warning",
  summary: "A node's Python, or a distribution installed in it, is outside the range that the node asks for",
  why:
    "Nodes often share one environment, where the last `pip install` wins. The range comes from the node's package " +
    "or its `build`. Extras are not compared, nor is a requirement whose marker asks for more than the system or the version of Python.",
  remedy: "Install a version in the range, or make the environment with another Python.",
  examples: examplesIn(
    "plain",
    PLAIN.replace("path: nodes/viewer.py", "build: pip install numpy==2.1.0\n    path: nodes/viewer.py"),
    "2.1.0",
    "1.26.4",
  ),
  *check(flow) {
    const settled = pythonRunsOf(flow).filter((run) => !isSyncedAtLaunch(run, flow));
    for (const runs of groupBy(settled, environmentKey).values()) {
      yield* pythonsOutside(runs, flow);
      yield* distributionsOutside(runs, flow);
    }
  },
};
