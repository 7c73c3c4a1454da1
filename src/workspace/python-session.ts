import type { PythonSession } from "../dataflow/this-machine";
import { memoize } from "../source/memo";
import type { ModuleQuestion, Probes, PythonAnswers, PythonCommand } from "../source/probes";

/** The questions for one start of the interpreter. */
interface Batch {
  readonly modules: ModuleQuestion[];
  readonly sources: string[];
  answers?: PythonAnswers | string;
}

export function pythonSession(command: PythonCommand, probes: Probes): PythonSession {
  const first: Batch = { modules: [], sources: [] };
  let latest = first;
  const openBatch = (): Batch => {
    if (latest.answers) latest = { modules: [], sources: [] };
    return latest;
  };
  const send = (batch: Batch): PythonAnswers | string => {
    // An interpreter that failed once is not started again.
    batch.answers ??= typeof first.answers === "string" ? first.answers : probes.python(command, batch);
    return batch.answers;
  };
  const answersTo = (batch: Batch): PythonAnswers | undefined => {
    const answers = send(batch);
    return typeof answers === "string" ? undefined : answers;
  };
  return {
    path: command.path,
    facts() {
      const answers = send(first);
      return typeof answers === "string" ? answers : answers.facts;
    },
    findModule: memoize(
      (question: ModuleQuestion) => {
        const batch = openBatch();
        const index = batch.modules.push(question) - 1;
        return () => answersTo(batch)?.modules[index];
      },
      (question) => [JSON.stringify(question)],
    ),
    compile: memoize((source: string) => {
      const batch = openBatch();
      const index = batch.sources.push(source) - 1;
      return () => answersTo(batch)?.sources[index];
    }),
  };
}
