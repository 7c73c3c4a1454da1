import { join, resolve } from "node:path";
import type { Files } from "../../source/files";
import { CMAKE_FILE } from "../cmake/evaluate";
import { RENAMING_VARIABLE } from "../cmake/known";
import { cmakeProjectIn } from "../cmake/targets";
import { CommandLine, flagTable } from "../flags";
import { isAbsent } from "../folders";
import { isUnknown } from "../unknown";
import { failing, notUnderstood, type Step, unread } from "./step";

/** The number after `-j` is optional, so it is read as an operand. */
const FLAGS = flagTable(`-S= -B= -D= -U= -G= -A= -T= -W= --fresh --log-level= --install-prefix= --no-warn-unused-cli
  --build= -t= --target= --config= --parallel --clean-first -v --verbose`);

/** CMake can run any command, so its targets are only a part of what it may make. */
export function cmakeStep(words: readonly string[], cwd: string, files: Files): Step {
  const inLongForm = words.map((word) => word.replace(/^-j\d*$/, "--parallel"));
  const line = new CommandLine(inLongForm, FLAGS);
  if (line.unknownFlag) return notUnderstood("cmake", line.unknownFlag);
  if (line.has("--build")) return { built: [], alsoMakes: "anything" };
  const word = line.last("-S");
  const folder = resolve(cwd, word ?? line.operands[0] ?? ".");
  // Without `-S`, the folder may be one that was configured before.
  if (word && isAbsent(join(folder, CMAKE_FILE), files)) return failing({ kind: "cmake folder", word, path: folder });
  const project = cmakeProjectIn(folder, files);
  if (isUnknown(project)) return unread(project);
  const renaming = line.all("-D").find((setting) => RENAMING_VARIABLE.test(setting.replace(/[:=].*/, "")));
  return {
    built: project.products.map((product) => ({ product, ending: `/${product.name}` })),
    alsoMakes: "anything",
    gap: renaming ? notUnderstood("cmake", `-D${renaming}`).gap : project.gap,
  };
}
