// A program's facts, kept by the content of its files. The analysis and its parsers load only when none are kept.
import { digestOf } from "../host/digest";
import type { SourceFile, Span } from "../source/file";
import type { Files } from "../source/files";
import { memoize } from "../source/memo";
import { type CodeFacts, noFacts, type OptionalPorts, type OtherInputs } from "./facts";
import type { MessageFacts } from "./messages/facts";
import type { Conversion, GivenVariable } from "./python/start/facts";
import { hasStatements } from "./python/start/hints";
import type { Source } from "./source";

const analysis = () => require("./analyze") as typeof import("./analyze");

/** All that the analysis can see. */
const keyOf = memoize(({ files, starts, libraries, modules, roots, ...rest }: Source): string => {
  const paths = [starts, libraries, [...modules.values()]].map((list) => list.map((file) => file?.path));
  const contents = files.map((file) => [file.path, file.name, digestOf(file)]);
  return JSON.stringify([contents, paths, [...modules.keys()], [...roots], rest]);
});

/** A copy of some data in which `change` has replaced each object that has a `file`, a `start` and an `end`. */
function withSpans(data: unknown, change: (span: { file: unknown; start: number; end: number }) => unknown): unknown {
  if (typeof data !== "object" || data === null) return data;
  if (Array.isArray(data)) return data.map((item) => withSpans(item, change));
  if ("file" in data && typeof (data as Span).start === "number" && "end" in data) return change(data as Span);
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, withSpans(value, change)]));
}

/** An answer about a program. In the store, a span has the position of its file among the program's. */
function storedAnswer<Answer>(question: string, source: Source, files: Files, compute: () => Answer): Answer {
  const stored = files.stored([question, keyOf(source)], () =>
    withSpans(compute(), ({ file, start, end }) => ({ file: source.files.indexOf(file as SourceFile), start, end })),
  );
  return withSpans(stored, ({ file, start, end }) => ({ file: source.files[file as number], start, end })) as Answer;
}

export const factsOf = memoize((source: Source, files: Files): CodeFacts => {
  const hasCode = (file: SourceFile) => (source.language === "python" ? hasStatements(file) : file.text.trim() !== "");
  if (!source.starts.some(hasCode)) return noFacts(source.unread[0]?.reason);
  return storedAnswer("facts", source, files, () => analysis().analyze(source));
});

/** This walks the program again, so ask only about an input that the code does not name. */
export const otherInputsOf = memoize((source: Source, files: Files): OtherInputs => {
  const { problem } = factsOf(source, files);
  if (problem) return { acceptsAny: false, open: problem };
  return storedAnswer("other inputs", source, files, () => analysis().findOtherInputs(source));
});

/** This may follow every helper that makes a message, so ask only where the answer is used. */
export const messagesOf = memoize(
  (source: Source, files: Files): MessageFacts | undefined =>
    factsOf(source, files).messages ?? storedAnswer("messages", source, files, () => analysis().findMessages(source)),
);

/** This walks the program again, so ask only about a value that is no whole number. */
export function storedConversions(source: Source, variable: GivenVariable, files: Files): Conversion[] {
  const question = `conversions ${JSON.stringify(variable)}`;
  return storedAnswer(question, source, files, () => analysis().findConversions(source, variable));
}

/** This takes a longer analysis, so ask only about a name that would otherwise be reported. With none, any name may be one. */
export const optionalPortsOf = memoize((source: Source, files: Files): OptionalPorts | undefined =>
  source.libraries.length === 0
    ? { inputs: [], outputs: [] }
    : storedAnswer("optional ports", source, files, () => analysis().findOptionalPorts(source)),
);
