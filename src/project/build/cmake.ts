import { resolve } from "node:path";
import type { Files } from "../../source/files";
import { RENAMING_VARIABLE } from "../cmake/known";
import { cmakeProjectIn } from "../cmake/targets";
import { CommandLine, flagTable } from "../flags";
import { isUnknown } from "../unknown";
import { failing, lacksAmong, notUnderstood, type Step, unread } from "./step";

/** The number after `-j` is optional, so it is read as an operand. */
const FLAGS = flagTable(`-S= -B= -D= -U= -G= -A= -T= -W= --fresh --log-level= --install-prefix= --no-warn-unused-cli
  --build= -t= --target= --config= --parallel --clean-first -v --verbose`);

/** CMake can run any command, so its targets are only a part of what it may make. */
export function cmakeStep(words: readonly string[], cwd: string, files: Files): Step {
  const line = new CommandLine(
    words.map((word) => word.replace(/^-j\d*$/, "--parallel")),
    FLAGS,
  );
  if (line.unknownFlag) return notUnderstood("cmake", line.unknownFlag);
  if (line.has("--build")) return { built: [], alsoMakes: "anything" };
  const lacks = lacksAmong(line.all("-S"), "cmake folder", cwd, files);
  if (lacks.length > 0) return failing(...lacks);
  const project = cmakeProjectIn(resolve(cwd, line.last("-S") ?? line.operands[0] ?? "."), files);
  if (isUnknown(project)) return unread(project);
  const renaming = line.all("-D").find((setting) => RENAMING_VARIABLE.test(setting.replace(/[:=].*/, "")));
  return {
    built: project.products.map((product) => ({ product, ending: `/${product.name}` })),
    alsoMakes: "anything",
    gap: renaming ? notUnderstood("cmake", `-D${renaming}`).gap : project.gap,
  };
}
