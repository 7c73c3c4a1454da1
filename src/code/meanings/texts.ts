// Methods of texts and of an input's id.
import { noteIdTest } from "../analysis/id-tests";
import { listOf } from "../analysis/slots";
import type { Call, Meaning } from "../analysis/state";
import { FROM_ID, gather, ID_PART, only, type Text, UNKNOWN, type Values } from "../analysis/values";
import { isPattern } from "../names";
import { argument, gives } from "./table";

/** A text that a loop keeps changing must stop growing. */
const MAX_CHANGES = 2;

function respelt(text: Text, spelling: string, { frame }: Call): Values {
  if (text.depth > MAX_CHANGES) return text.holdsId ? FROM_ID : UNKNOWN;
  return frame.state.text(text.at, text.at.file, spelling, text.depth + 1, text.holdsId);
}

export const respells =
  (change: (text: string) => string): Meaning<Text> =>
  (call, _, text) =>
    respelt(text, change(text.text), call);

export const splits: Meaning<Text> = (call, _, text) => {
  const [separator] = only(argument(call, 0), "text");
  if (!separator || call.args.length > 1 || argument(call, 0).length > 1 || isPattern(text.text)) return undefined;
  const pieces = gather(text.text.split(separator.text), (piece) => respelt(text, piece, call));
  return listOf(pieces, call.at, call.frame.state);
};

/** The result is a stretch of the id, letter for letter, or a list of such. */
export const cutsId: Meaning<unknown> = gives(ID_PART);

/** Tests the start or the end of an id, and gives the rest. */
export const stripsId =
  (relation: "starts" | "ends"): Meaning =>
  (call, _, id) => {
    noteIdTest(call.at, relation, [id], argument(call, 0), call.frame);
    return ID_PART;
  };
