// One printer for each `--format`. Each takes the files one by one, so that a run never holds them all.
import { count } from "../findings/wording";
import { changesFor, type Inspection, sourcesOf } from "../library/inspection";
import { type Item, itemsIn } from "../library/reports";
import { inert, jsonLine } from "../report/inert";
import { githubLine, mirrorLine } from "../report/lines";
import { formatSummary } from "../report/summary";
import { stdoutColors } from "./colors";
import { print, printAside } from "./terminal";

export interface Printer {
  add(inspection: Inspection): void | Promise<void>;
  finish?(): void;
}

const PLAIN_MODE = "note: no registry, so dataflows got only dora's own rules and the launch warnings (plain mode)\n";

function text(): Printer {
  const colors = stdoutColors();
  const seen: Pick<Item, "severity" | "fix">[] = [];
  const graphs: string[] = [];
  const notes = new Set<string>();
  let failed = 0;
  return {
    async add({ report, examined, proof }) {
      const items = itemsIn(report);
      if (items.length > 0) {
        const { formatItems } = await import("../report/text");
        print(formatItems(items, report.graph, sourcesOf(examined.faults, proof), colors));
      }
      for (const { severity, fix } of items) seen.push({ severity, fix });
      graphs.push(report.graph);
      failed += Number(!report.ok);
      const setting = "flow" in examined ? examined.flow?.setting : undefined;
      if (setting && !setting.registry) notes.add(PLAIN_MODE);
      const problem = setting?.registry?.distributions.length && setting.python().problem;
      if (problem) notes.add(`note: no pip source counts as installed, because ${inert(problem)}\n`);
      for (const path of ("written" in report && report.written) || []) print(`wrote ${inert(path)}\n`);
    },
    finish() {
      if (graphs.length === 0) return;
      const many = `${failed > 0 ? `${failed} of ` : ""}${count(graphs.length, "graph")}`;
      print([...notes].join("") + formatSummary(seen, graphs.length === 1 ? graphs.join() : many, colors));
    },
  };
}

async function sarif(): Promise<Printer> {
  const { sarifLog } = await import("../report/sarif");
  const items: Item[][] = [];
  return {
    add: ({ report }) => void items.push(itemsIn(report)),
    finish: () => print(jsonLine(sarifLog(items.flat()))),
  };
}

async function patch(): Promise<Printer> {
  const { formatPatch } = await import("../report/patch");
  const patched = new Set<string>();
  return {
    add(inspection) {
      const changes = changesFor(inspection);
      // A module that two graphs share is patched for the first; a second diff of it would not apply.
      const fresh = changes.filter(({ name }) => !patched.has(name));
      for (const { name } of fresh) patched.add(name);
      print(formatPatch(fresh));
      for (const { name } of fresh.filter((change) => /^(\/|\.\.\/)/.test(change.name))) {
        printAside(
          `${inert(name)}: \`git apply\` takes no path outside the working directory, so run both above this file\n`,
        );
      }
      const { ok, graph } = inspection.report;
      if (!ok && changes.length === 0)
        printAside(`${inert(graph)}: no error has a proven fix; see the report for hints\n`);
    },
  };
}

export const PRINTERS = {
  text,
  json: (): Printer => ({ add: ({ report }) => print(jsonLine(report)) }),
  sarif,
  github: (): Printer => ({ add: ({ report }) => print(itemsIn(report).map(githubLine).join("")) }),
  patch,
};

export const mirroredJson: Printer = {
  add({ report }) {
    print(jsonLine(report));
    printAside(itemsIn(report).map(mirrorLine).join(""));
  },
};
