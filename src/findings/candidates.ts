import { normalize } from "../source/edits";
import { isSuggestion, type Remedy, type RuledFault } from "./rule";
import { screened } from "./screen";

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

/** A fault's remedy, if it has just one that may be a fix. */
export function onlyFixOf(fault: RuledFault): Remedy | undefined {
  const [only, second] = candidatesOf(fault).filter((remedy) => !isSuggestion(remedy));
  return second ? undefined : only;
}
