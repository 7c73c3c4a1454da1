import { perSource, type Source } from "../source";
import { ID, showsNoTests } from "./inputs";
import { codeOf, perName, textsBefore } from "./strings";

const IN_SEND = /send_(?:output|service|stream)\w*\(\s*(?:output_id=|DataId::from\()?$/;
const IN_TEST_OR_KEY = new RegExp(String.raw`(?:${ID} ?[=!]= ?|\w\[|\.get\()$`);

const sendsByVariable = perSource(
  ({ files, language }) =>
    files.some(({ text }) => text.includes("send_") && /send_\w+\(\s*[^\s"']/.test(text)) || language !== "python",
);

/** Whether a file that runs first has this name right in a call that sends. */
export function showsPlainSend(source: Source, name: string): boolean {
  return source.starts.some((file) => textsBefore(name, file, source).some((before) => IN_SEND.test(before)));
}

/** The same in any file. Where the code sends what a variable holds, any string that may get there counts too. */
export const showsSend = perName((source, name) => {
  const mayBeSent = (before: string): boolean =>
    IN_SEND.test(before) || (!IN_TEST_OR_KEY.test(before) && sendsByVariable(source));
  return source.files.some((file) => textsBefore(name, file, source).some(mayBeSent));
});

const ECHO = /send_output\(\s*(?:event\["id"\]|(id)(?:\.clone\(\))?),/;

/** Whether the code sends under the name of the input that arrived. */
export const showsEcho = perSource((source) =>
  source.files.some((file) => {
    const [call, variable] = ECHO.exec(codeOf(file, source.language)) ?? [];
    // A variable called `id` is the input's only where nothing else gives it a value.
    return variable ? source.language === "rust" && showsNoTests(source) : call !== undefined;
  }),
);
