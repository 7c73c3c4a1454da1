// The variables of a `.env` file. They are often secrets, so no message may show a value or a line of the file.
import { parse } from "dotenv";
import { Unreadable } from "../source/file";
import { caching, type Files } from "../source/files";
import { UsageError } from "../source/usage-error";

export const readDotenv = caching((path: string, files: Files): ReadonlyMap<string, string> => {
  const file = files.read(path);
  if (!(file instanceof Unreadable)) return new Map(Object.entries(parse(file.text)));
  const problem = files.kind(path) ? "cannot be read as UTF-8 text" : "is not there";
  throw new UsageError(`the dotenv file ${files.nameOf(path)} ${problem}`);
});
