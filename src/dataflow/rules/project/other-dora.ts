// The part of BUILD_INVALID about PyPI's `dora`, a toolkit for data analysis. dora's own package is `dora-rs`.
import { quoted } from "../../../findings/wording";
import { placeOfDependency, type Requirement } from "../../../project/dependencies/dependency";
import { ifKnown } from "../../../project/unknown";
import { codeOf } from "../../code/code";
import type { Flow, LocalProgram } from "../../model";
import { buildOf, requirementsIn } from "../../project/builds";
import { packagesOf } from "../../project/packages-of";
import { changeWord, placeOf, wordIn } from "../../remedies/words";
import { type FlowFault, inNode } from "../../rule";

const UNRELATED = "PyPI's `dora` is an unrelated toolkit, and has no `Node`";

const usesPythonApi = ({ node, part }: LocalProgram, flow: Flow): boolean =>
  ifKnown(codeOf(node, part, flow))?.source.language === "python";

function inBuildLine(program: LocalProgram, flow: Flow): FlowFault | undefined {
  for (const { requirements: words = [], index, line } of buildOf(program, flow).steps) {
    const written = words.find((text) => /^dora($|[=<>~![;])/i.test(text));
    const build = program.builds[index];
    if (!written || !build || !usesPythonApi(program, flow)) continue;
    const word = wordIn(build, written, line);
    const isAlone = written.length === "dora".length && !words.some((text) => /^dora[-_]rs\b/i.test(text));
    return {
      ...inNode(program.node, placeOf(word)),
      detail: `\`build\` installs ${quoted(written)}, but the node needs \`dora-rs\`: ${UNRELATED}`,
      hint: "Install `dora-rs` in its place. The import stays `dora`.",
      isIndependent: true,
      remedies: () => (isAlone ? changeWord(word, "dora-rs", "certain") : []),
    };
  }
  return undefined;
}

const isOtherDora = ({ name, source, isOptional }: Requirement): boolean =>
  name === "dora" && source === "index" && !isOptional;

function inPackageFile(program: LocalProgram, flow: Flow): FlowFault | undefined {
  const { requirementFiles } = buildOf(program, flow);
  const requirement = requirementsIn(packagesOf(program, flow), requirementFiles, flow).find(isOtherDora);
  if (!requirement || !usesPythonApi(program, flow)) return undefined;
  return {
    ...inNode(program.node, program.builds.at(-1) ?? program.at),
    detail: `${quoted(requirement.file.name)} asks for \`dora\`, but the node needs \`dora-rs\`: ${UNRELATED}`,
    hint: "Ask for `dora-rs` in that file. The import stays `dora`.",
    cause: `other dora ${requirement.file.path}`,
    related: [{ message: "the requirement", at: placeOfDependency(requirement) }],
  };
}

export const otherDoraFaults = (flow: Flow): FlowFault[] =>
  flow.localPrograms.flatMap((program) => inBuildLine(program, flow) ?? inPackageFile(program, flow) ?? []);
