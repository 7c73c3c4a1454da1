import { resolve } from "node:path";
import { type Files, under } from "../../source/files";
import { PYTHON_PROJECT_FILES } from "../code-start";
import { isAbsent } from "../folders";
import { pythonPackageIn } from "../python/package";
import { isUnknown } from "../unknown";
import { Arguments } from "./arguments";
import { type Lack, NOT_UNDERSTOOD, type Step } from "./step";

const TAKES_VALUE =
  /^(-[ercitfpCbP]|--(editable|requirements?|constraints?|overrides?|(extra-|default-)?index(-url|-strategy)?|find-links|target|prefix|root|src|python(-version|-platform)?|platform|implementation|abi|config-settings?|(no|only)-binary|(upgrade|reinstall|refresh|no-build-isolation)-package|upgrade-strategy|cache-dir|log|report|proxy|cert|client-cert|trusted-host|timeout|retries|extra|group|directory|project|config-file|link-mode|torch-backend|exclude-newer|prerelease|resolution|build-constraints?|progress-bar|root-user-action|use-feature|(global|install)-option))$/;
const ELSEWHERE = /:\/\/|^(git|hg|svn|bzr)\+|^file:|@|\.(whl|zip|tar|gz|tgz|bz2)$/;

const withoutExtras = (word: string): string => word.replace(/\[[\w, .-]*\]$/, "");

/** The words after `pip install`. pip takes a word for a folder when it has a slash or starts with a dot. */
export function pipStep(words: readonly string[], cwd: string, files: Files): Step {
  const line = new Arguments(words, TAKES_VALUE);
  const editable = line.all("-e", "--editable").map(withoutExtras);
  const writesHere = line.has("-t", "--target", "--prefix", "--root", "--directory", "--project");
  if (writesHere || editable.some((word) => word.includes("://"))) return NOT_UNDERSTOOD;
  const operands = line.operands.map(withoutExtras);
  const folders = [...editable, ...operands.filter((word) => /^\.|[\\/]/.test(word))].filter(
    (word) => !ELSEWHERE.test(word),
  );
  const lacking = (kind: Lack["kind"], named: readonly string[]): Lack[] =>
    named.map((word) => ({ kind, word, path: under(cwd, word) })).filter(({ path }) => isAbsent(path, files));
  const holdsNoPackage = (word: string): boolean => {
    const names = files.entries(under(cwd, word))?.map(({ name }) => name);
    return names !== undefined && !names.some((name) => PYTHON_PROJECT_FILES.includes(name));
  };
  const requirements = line.all("-r", "--requirement", "--requirements", "-c", "--constraint");
  const packages = folders.map((word) => pythonPackageIn(resolve(cwd, word), files));
  const known = packages.flatMap((each) => (isUnknown(each) ? [] : [each]));
  return {
    built: known.flatMap(({ commands }) => commands.map((product) => ({ product, isCommand: true }))),
    alsoMakes: "commands",
    fromIndex: operands.flatMap((word) => /^\w[\w.-]*(?=$|[=<>~!;[ @])/.exec(word)?.[0] ?? []),
    sourceFolders: known.flatMap(({ sourceFolders }) => sourceFolders),
    lacks: [
      ...lacking("python folder", folders),
      ...folders.filter(holdsNoPackage).map((word): Lack => ({ kind: "python package", word, path: under(cwd, word) })),
      ...lacking(
        "requirements file",
        requirements.filter((word) => !word.includes("://")),
      ),
    ],
    gap: packages.find(isUnknown),
  };
}
