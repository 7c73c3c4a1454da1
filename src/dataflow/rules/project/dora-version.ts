import { names, quoted } from "../../../findings/wording";
import { groupBy } from "../../../graph/digraph";
import { placeOfDependency } from "../../../project/dependencies/dependency";
import { canTalk, RELEASES, type Version } from "../../dora/releases";
import { deployField } from "../../programs";
import { type DataflowRule, type FlowFault, inNode } from "../../rule";
import { examplesIn } from "../../rule-examples";
import { commonVersions, type NodeApi, nodeApisOf } from "../../version/nodes";

const EXAMPLE = `nodes:
  - id: pump
    build: cargo build --manifest-path pump/Cargo.toml
    path: pump/target/debug/pump
  - id: gauge
    build: pip install dora-rs==0.3.12
    path: gauge.py
`;

/** Nodes that load the same dora: those of one Python environment, or the crates that ask for it in one way. */
interface Group {
  readonly apis: readonly NodeApi[];
  readonly versions: readonly Version[];
}

/** With labels and no machine, dora chooses the machine at launch. */
const isPlaced = ({ program: { node } }: NodeApi) => deployField(node, "machine") ?? !node.isRemote;

const age = ({ release }: Version): number => (release ? RELEASES.indexOf(release) : -1);
const newestOf = ({ versions }: Group): number => Math.max(...versions.map(age));

function groupsOf(apis: readonly NodeApi[]): Group[] {
  const keyOf = ({ language, environment, versions }: NodeApi): string =>
    language === "python" ? `python ${environment}` : `rust ${versions.map(({ text }) => text).join()}`;
  return Array.from(groupBy(apis, keyOf).values(), (same) => ({
    apis: same,
    versions: commonVersions([...new Set(same.map(({ versions }) => versions))]),
  }));
}

function described({ apis, versions }: Group): string {
  const sorted = versions.toSorted((a, b) => age(a) - age(b));
  const [first, last] = [sorted[0]?.text, sorted.at(-1)?.text];
  const ids = new Set(apis.map(({ program }) => program.node.id));
  return `${names(ids)} ${ids.size > 1 ? "use" : "uses"} dora ${first === last ? first : `${first} to ${last}`}`;
}

/** The package that allows the fewest versions represents its group in a finding. */
function narrowestApi({ apis }: Group): NodeApi {
  return apis.reduce((best, each) => (each.versions.length < best.versions.length ? each : best));
}

function conflict(older: Group, newer: Group): FlowFault {
  const [own, other] = [narrowestApi(older), narrowestApi(newer)];
  const related = [own, other].map(({ program, dependency }) => ({
    message: `the dora of ${quoted(program.node.id)}`,
    at: placeOfDependency(dependency),
  }));
  return {
    ...inNode(own.program.node, own.program.at),
    detail: `${described(older)} and ${described(newer)}; no daemon accepts both, so one of them fails to register`,
    hint: `Build all nodes of a machine against the version that \`dora --version\` prints there: change ${own.dependency.file.name} or ${other.dependency.file.name}.`,
    related,
  };
}

export const doraVersion: DataflowRule = {
  code: "DORA_VERSION",
  severity: "warning",
  stopsStart: true,
  summary: "Nodes are built against versions of dora that cannot talk to one daemon",
  why:
    "A daemon refuses a node that has another message format, and the format changed even in patch releases (0.3.6, " +
    "0.3.12 and 0.3.13). Every node builds, and the dataflow then fails at launch. Python packages in one environment " +
    "share one `dora-rs`, so they are never compared with each other.",
  remedy: "Pin one version of dora in every package, update the locks, and build again.",
  examples: examplesIn("pinned", EXAMPLE, "0.3.12", "0.5.0"),
  *check(flow) {
    const placed = [...nodeApisOf(flow).values()].filter(isPlaced);
    for (const apis of groupBy(placed, ({ program }) => deployField(program.node, "machine")?.text).values()) {
      const groups = groupsOf(apis).sort((a, b) => newestOf(b) - newestOf(a));
      // Each group is compared with the distinct sets of versions before it, of which there are few.
      const newer = new Map<string, Group>();
      for (const group of groups) {
        const agrees = (other: Group): boolean => other.versions.some((a) => group.versions.some((b) => canTalk(a, b)));
        const rival = [...newer.values()].find((other) => !agrees(other));
        const formats = [...new Set(group.versions.map(({ format }) => format))].sort().join();
        if (rival) yield conflict(group, rival);
        else if (!newer.has(formats)) newer.set(formats, group);
      }
    }
  },
};
