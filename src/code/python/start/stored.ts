import { digestOf } from "../../../host/digest";
import type { SourceFile } from "../../../source/file";
import type { Files } from "../../../source/files";
import { memoize } from "../../../source/memo";
import type { ModuleNames } from "./facts";

/** It loads the parser only when the cache lacks the answer. */
export const moduleNamesOf = memoize(
  (file: SourceFile, files: Files): ModuleNames =>
    files.stored(["python module names", digestOf(file)], () =>
      (require("./module-names") as typeof import("./module-names")).readModuleNames(file),
    ),
);
