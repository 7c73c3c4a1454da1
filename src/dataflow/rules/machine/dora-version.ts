// The machine's half of DORA_VERSION: there is no `dora`, or a node cannot talk to the one that is here.
import { join } from "node:path";
import { quote } from "shlex";
import { quoted, series } from "../../../findings/wording";
import { groupBy } from "../../../graph/digraph";
import { placeOfDependency } from "../../../project/dependencies/dependency";
import type { FlowFault } from "../../dora/notes";
import { canTalk, parseVersion, type Version } from "../../dora/releases";
import {
  doraMismatchOf,
  doraModuleOf,
  environmentKey,
  inactiveRunsOf,
  type PythonRun,
  pythonName,
  pythonRunsOf,
} from "../../machine/answers";
import {
  activateCommand,
  buildCommand,
  doraInstallation,
  installCommand,
  pasted,
  pathWord,
} from "../../machine/commands";
import { machineOf } from "../../machine/environments";
import { activationHint, doraRequirement } from "../../machine/install-hints";
import { projectEnvironmentWith } from "../../machine/interpreter";
import { isOutside } from "../../machine/ranges";
import { crateOf, requirementsOf } from "../../machine/requirements";
import type { Flow } from "../../model";
import { packagesOf } from "../../project/packages-of";
import { onProgram } from "../../rule";
import { forNodes, type MachineCheck } from "./rule";

function noDora(flow: Flow): FlowFault {
  const { file } = flow.tree;
  const [inactive] = flow.localPrograms.flatMap((program) => projectEnvironmentWith("dora", program, flow) ?? []);
  const installed = pythonRunsOf(flow).map((run) => doraModuleOf(run, flow));
  const ofPython = installed.flatMap((module) => (module?.is === "dora-rs" && module.version) || []);
  const version = ofPython[0] ?? (flow.dora.version.includes(".") ? flow.dora.version : undefined);
  return {
    subject: { node: file.name },
    at: file.top,
    detail: "there is no `dora` command on PATH",
    hint: inactive
      ? `The project's environment has it, and is not active. Run ${pasted(activateCommand(inactive, flow))}.`
      : `Run ${pasted(doraInstallation(version, flow))}.`,
  };
}

function alignPython(run: PythonRun, runs: readonly PythonRun[], installed: string, cli: Version, flow: Flow): string {
  const inactive = inactiveRunsOf(run).find(
    (there) => doraModuleOf(there, flow)?.is === "dora-rs" && !doraMismatchOf(there, flow),
  );
  if (inactive) return activationHint(inactive, "a version that fits", flow);
  const pin = runs
    .flatMap((each) => requirementsOf(each, flow))
    .find(({ name, specifier, isOptional }) => name === "dora-rs" && !isOptional && isOutside(cli.text, specifier));
  const command = pasted(installCommand(quote(doraRequirement(flow)), run.interpreter, run.facts, flow));
  if (pin && !isOutside(installed, pin.specifier)) {
    const asks = `${quoted(pin.file.name)} asks for ${quoted(`dora-rs${pin.specifier}`)}`;
    return `${asks}, so change dora: run ${pasted(doraInstallation(installed, flow))}.`;
  }
  const lasting = run.interpreter.chosenBy === "dora" ? " Pin that version in the node's `build` too." : "";
  return `Run ${command}.${pin ? ` Change the range in ${quoted(pin.file.name)} too.` : lasting}`;
}

function* pythonMismatches(cli: Version, doraName: string, flow: Flow): Iterable<FlowFault> {
  const refused = pythonRunsOf(flow).flatMap((run) => {
    const mismatch = doraMismatchOf(run, flow);
    return mismatch ? [{ run, ...mismatch }] : [];
  });
  for (const same of groupBy(refused, ({ run, installed }) => `${environmentKey(run)}\0${installed}`).values()) {
    const [first] = same;
    const runs = same.map(({ run }) => run);
    const problem = first.isOnlyForOperators
      ? `but ${doraName} demands its own version for an operator`
      : `which cannot talk to ${doraName}`;
    yield {
      ...onProgram(first.run.program),
      detail: `${forNodes(runs, "gets", "get")} dora-rs ${first.installed} from ${pythonName(first.run, flow)}, ${problem}`,
      hint: alignPython(first.run, runs, first.installed, cli, flow),
    };
  }
}

function* crateMismatches(cli: Version, doraName: string, flow: Flow): Iterable<FlowFault> {
  const refused = flow.localPrograms
    .flatMap((program) => (program.node.isRemote ? [] : (crateOf(program, flow) ?? [])))
    .filter(({ versions }) => !versions.some((version) => canTalk(version, cli)));
  for (const same of groupBy(refused, ({ versions }) => versions.map(({ text }) => text).join()).values()) {
    const [{ program, versions, dependency }] = same;
    const texts = versions.map(({ text }) => text);
    const manifests = new Set(
      same.flatMap((each) => packagesOf(each.program, flow)).map(({ folder }) => join(folder, "Cargo.toml")),
    );
    const pins = Array.from(
      manifests,
      (path) => `cargo add ${quote(`${dependency.name}@=${cli.text}`)} --manifest-path ${pathWord(path, flow)}`,
    );
    const rebuild =
      dependency.source === "index" && pins.length > 0
        ? `Run ${pasted([...pins, buildCommand(flow)].join(" && "))}`
        : `Build it against the source of dora ${cli.text}`;
    const newest = texts.at(-1);
    const other =
      dependency.source === "index" && newest !== "1.x"
        ? `; or change dora with ${pasted(doraInstallation(newest, flow))}`
        : "";
    yield {
      ...onProgram(program),
      detail: `${forNodes(same, "is", "are")} built against ${dependency.name} ${texts.length > 3 ? `${texts[0]} to ${newest}` : series(texts, "or")}, which cannot talk to ${doraName}`,
      hint: `${rebuild}${other}.`,
      related: [{ message: "the version of the crate", at: placeOfDependency(dependency) }],
    };
  }
}

export const doraVersionHere: MachineCheck = {
  code: "DORA_VERSION",
  *check(flow) {
    const { dora } = machineOf(flow);
    if (!dora) return yield noDora(flow);
    const cli = dora.version && parseVersion(dora.version);
    if (!cli) return;
    const doraName = `dora ${cli.text} (${quoted(flow.setting.files.nameOf(dora.path))})`;
    yield* pythonMismatches(cli, doraName, flow);
    yield* crateMismatches(cli, doraName, flow);
  },
};
