// The code of a node with `path: dynamic`: the one file of the project that connects under the node's id.
import type { Names } from "../../code/facts";
import { factsOf, otherInputsOf } from "../../code/stored-facts";
import { names, quoted } from "../../findings/wording";
import { isUnknown, type Unknown } from "../../project/unknown";
import type { Files } from "../../source/files";
import type { Flow } from "../model";
import { packages } from "../project/launch";
import { type Code, FOR_UNREAD_CODE } from "./program";

const byHand = (problem: string): Unknown => ({ reason: `it is started by hand (\`path: dynamic\`), and ${problem}` });

function hasNamesOf(one: Names, other: Names): boolean {
  const known = new Set(one.names.map(({ text }) => text));
  return one.open !== undefined || (!other.open && other.names.every(({ text }) => known.has(text)));
}

/** Whether one program may use every port that the other may use. */
function covers(one: Code, other: Code, files: Files): boolean {
  const inputsOf = ({ facts, source }: Code) => ({ ...facts.inputs, ...otherInputsOf(source, files) });
  const [inputs, otherInputs] = [inputsOf(one), inputsOf(other)];
  const [outputs, otherOutputs] = [one.facts.outputs, other.facts.outputs];
  // A module that only connects names no input, and so seems to take any.
  const isItsModule =
    otherInputs.names.length === 0 && one.source.libraries.some(({ path }) => path === other.source.starts[0]?.path);
  const takesAsMuch = inputs.acceptsAny || !otherInputs.acceptsAny || isItsModule;
  const echoesAsMuch = !!outputs.echo || !otherOutputs.echo;
  return hasNamesOf(inputs, otherInputs) && hasNamesOf(outputs, otherOutputs) && takesAsMuch && echoesAsMuch;
}

/** A person starts it, with any env and arguments, so only the names of its ports are judged. */
function withPortsOnly({ source, facts: { hasNode, problem, inputs, outputs } }: Code): Code {
  return { source, facts: { hasNode, problem, inputs, outputs, env: [], requiredEnv: [] }, isStartedByHand: true };
}

function codeAround(path: string, id: string, flow: Flow): Code | Unknown {
  const { files } = flow.setting;
  const name = quoted(files.nameOf(path));
  const sources = packages().programsAround(path, flow.project);
  if (isUnknown(sources)) return byHand(sources.reason);
  const programs = sources.map((source): Code => ({ source, facts: factsOf(source, files) }));
  const connecting = programs.filter(({ facts }) => facts.nodeIds?.includes(id));
  if (connecting.length === 0) {
    const problem = programs.find(({ facts }) => facts.problem)?.facts.problem;
    const unreached = `no script or package was seen to reach the line of ${name} that names its id; call that from a \`main\``;
    return byHand(problem ? `${problem}; ${FOR_UNREAD_CODE}` : unreached);
  }
  if (connecting.some(({ facts }) => facts.nodeIds?.length !== 1))
    return byHand(`the program of ${name} connects under other ids too; give each node a program of its own`);
  const widest = connecting.find((one) => connecting.every((other) => one === other || covers(one, other, files)));
  if (widest) return withPortsOnly(widest);
  return byHand(`programs with different ports connect through ${name}; let each connect under an id of its own`);
}

export function dynamicCodeOf(id: string, flow: Flow): Code | Unknown {
  const paths = packages().filesConnectingAs(id, flow.project);
  if (isUnknown(paths)) return byHand(paths.reason);
  const [path, second] = paths;
  if (path && !second) return codeAround(path, id, flow);
  const found = paths.map((each) => flow.setting.files.nameOf(each));
  return byHand(
    path
      ? `several files connect under its id (${names(found, "and", 4)}); give each an id of its own`
      : `no Python or Rust file of the project connects under its id as a literal, as ${quoted(`Node("${id}")`)} would`,
  );
}
