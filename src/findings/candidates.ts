// The remedies that are worth a trial. A fix corrects a slip, and never chooses a meaning.
import { type Edit, normalize } from "../source/edits";
import { asSuggestion, isSuggestion, type Remedy, type RuledFault } from "./rule";
import { isSlip } from "./slips";

/** Keys are compared one by one, and a mapping with more holds no fields. */
const MOST_KEYS = 200;

/** `env` added beside `evn` would hide what `evn` holds. The fix is to correct that key. */
function addsBesideMisspeltKey({ adds }: Edit): boolean {
  if (!adds || adds.to.entries.length > MOST_KEYS) return false;
  // A one-word key is a field of the format. Longer ones, such as env keys, are often near other valid keys.
  const isMisspelt = (key: string, added: string): boolean =>
    Math.abs(key.length - added.length) < 3 && isSlip(key, added, added.includes("_") ? "spelling" : "declared");
  return adds.keys.some((added) => adds.to.entries.some(({ key }) => isMisspelt(key.text, added)));
}

/** The remedy as it may be shown: as a fix, as a suggestion, or not at all. */
function screened(remedy: Remedy): Remedy | undefined {
  const { edits, evidence, corrects } = remedy;
  if (edits.some(addsBesideMisspeltKey)) return undefined;
  if (evidence === undefined || evidence === "certain") return remedy;
  const changes = corrects
    ? [corrects]
    : edits.map(({ file, start, end, text }) => [file.text.slice(start, end), text]);
  return changes.every(([written = "", meant = ""]) => isSlip(written, meant, evidence))
    ? remedy
    : asSuggestion(remedy);
}

/** A fault's remedies with sorted edits, less those that change nothing, contradict themselves or repeat another. */
export function candidatesOf(fault: RuledFault): Remedy[] {
  const distinct = new Map<string, Remedy>();
  for (const remedy of (fault.remedies?.() ?? []).flatMap((each) => screened(each) ?? [])) {
    const edits = normalize(remedy.edits);
    const signature = JSON.stringify(edits?.map(({ file, start, end, text }) => [file.path, start, end, text]));
    if (edits?.length && !distinct.has(signature)) distinct.set(signature, { ...remedy, edits });
  }
  return [...distinct.values()];
}

/** A remedy, with the fault that it is for. */
export interface Change extends Remedy {
  readonly cause: RuledFault;
}

/** The remedy of each fault that has just one that may be a fix. */
export function onlyFixesOf(faults: readonly RuledFault[]): Change[] {
  return faults.flatMap((cause) => {
    const [only, second] = candidatesOf(cause).filter((remedy) => !isSuggestion(remedy));
    return only && !second ? [{ ...only, cause }] : [];
  });
}
