// The graph that dora would launch. Each fact is derived here once, so that no two rules can disagree about it.
import type { Commands } from "../findings/commands";
import type { Filter } from "../findings/filter";
import { groupBy } from "../graph/digraph";
import type { CodeStart } from "../project/code-start";
import type { Project } from "../project/folders";
import type { Unknown } from "../project/unknown";
import type { SourceFile, Span } from "../source/file";
import { memoize } from "../source/memo";
import type { Scalar, Tree } from "../source/tree";
import type { Dora } from "./dora/dora";
import type { EnvLayer, EnvValue } from "./dora/env";
import type { Expansion, Placed } from "./dora/expand";
import type { Notes } from "./dora/notes";
import type { Wire } from "./dora/wires";
import type { Output, Part } from "./dora/written-node";
import type { Policy } from "./policy";
import type { Machine } from "./registry/launchable";
import type { InputDeclaration, Manifest } from "./registry/manifest";
import type { Registry } from "./registry/registry";
import type { ThisMachine } from "./this-machine";

/** Everything beside its own text that a dataflow's verdict depends on. */
export interface Setting extends Machine {
  /** Plain mode was asked for, and is not just the result of having no registry. */
  readonly declinesRegistry: boolean;
  /** None when the project's files are to tell. Rules read `Flow.dora`. */
  readonly dora: Dora | undefined;
  /** The flag. */
  readonly requestedEmbodiment: string | undefined;
  /** For a graph that declares none. */
  readonly defaultEmbodiment: string;
  readonly allowUnproven: boolean;
  readonly writesPlan: boolean;
  /** An absolute path. */
  readonly hubIndex: string | undefined;
  readonly deniesUnchecked: boolean;
  /** Fields of a newer dora. */
  readonly allowedFields: readonly string[];
  readonly cwd: string;
  readonly platform: string;
  /** A variable of the launch. One that only `dotenv` sets gives `$NAME`, so that its value can reach no report. */
  variable(name: string): string | undefined;
  /** The dotenv file's variables, with their real values. Never put one in a message. */
  readonly dotenv: ReadonlyMap<string, string>;
  /** Whether the command is on the search path. */
  hasCommand(name: string): boolean;
  /** The folders that may hold the Python distribution which installed a command. */
  siteFolders(command: string): readonly string[];
  readonly policy: Policy;
  readonly filter: Filter;
  readonly commands: Commands;
  /** A fix is being tried, so nobody reads the words of a fault. */
  readonly isTrial: boolean;
  /** Only under `preflight`. */
  readonly thisMachine?: ThisMachine;
  /** Only under `preflight`: where a node's code begins, with the installed copies in place of the project's files. */
  installedStart?(program: LocalProgram, fromFiles: CodeStart | Unknown, flow: Flow): CodeStart | Unknown;
}

export interface FlowNode extends Placed {
  readonly manifest: Manifest | undefined;
  readonly isBridge: boolean;
  readonly isBarrier: boolean;
  readonly isVerifier: boolean;
  readonly isGuard: boolean;
  /** Where it is built and started. */
  readonly workingFolder: string;
  /** Its files may be on the other machine only, so nothing is missing for it here. */
  readonly isRemote: boolean;
  /** Its own program, or one for each of its operators. */
  readonly programs: Program[];
  readonly inputs: Edge[];
  /** The edges whose source names this node. */
  readonly readers: Edge[];
}

/** What dora would start for a node, or for one of its operators. */
interface ProgramBase {
  readonly node: FlowNode;
  readonly part: Part;
  /** Those of the modules around it, and then its own. */
  readonly builds: readonly Scalar[];
  /** An operator has none. */
  readonly args: Scalar | undefined;
}

export interface LocalProgram extends ProgramBase {
  readonly origin: "file";
  readonly at: Scalar;
  /** As dora has it after a module has re-rooted it. */
  readonly relative: string;
  /** Absolute, with links not yet followed. */
  readonly path: string;
  /** With no such file, dora looks for a command of this name. */
  readonly mayBeCommand: boolean;
  /** dora runs it with Python. */
  readonly isScript: boolean;
}

export interface OtherProgram extends ProgramBase {
  readonly origin: "git" | "hub" | "url" | "shell" | "dynamic" | "variable" | "ros2";
  readonly at: Span;
}

export type Program = LocalProgram | OtherProgram;

export interface Edge extends Wire {
  readonly to: FlowNode;
  readonly port: string;
  readonly declaration: InputDeclaration | undefined;
  /** The node that the source names, whether or not it has the output. */
  readonly from: FlowNode | undefined;
  /** The last part of the source, whether or not that resolves. */
  readonly outputName: string;
  /** The output, when the producer lists it and its manifest, if any, has it. */
  readonly output: Output | undefined;
}

export interface Flow {
  readonly setting: Setting;
  readonly policy: Policy;
  /** The registry's, by id. None in plain mode. */
  readonly manifests: Registry["manifests"];
  /** The version that judges. */
  readonly dora: Dora;
  readonly tree: Tree;
  /** What dora resolves paths against. */
  readonly folder: string;
  readonly project: Project;
  readonly notes: Pick<Notes, "of" | "needs" | "preferences">;
  readonly nodes: readonly FlowNode[];
  /** The first node with each id. */
  readonly byId: ReadonlyMap<string, FlowNode>;
  readonly edges: readonly Edge[];
  readonly programs: readonly Program[];
  readonly localPrograms: readonly LocalProgram[];
  readonly modules: Expansion["modules"];
  /** The nodes that use a module. They are not among `nodes`. */
  readonly moduleNodes: Expansion["uses"];
  readonly bridges: readonly FlowNode[];
  readonly barriers: readonly FlowNode[];
  readonly topEnv: ReadonlyMap<string, EnvValue>;
  /** The characters of the file and of its modules. */
  readonly size: number;
}

/** A fact about a flow that is worked out when first asked for, and then kept. */
export function derived<T>(derive: (flow: Flow) => T): (flow: Flow) => T {
  return memoize(derive);
}

/** The same for a fact that also depends on a name or a path. */
export function derivedFor<Key, T>(derive: (key: Key, flow: Flow) => T): (key: Key, flow: Flow) => T {
  return memoize(derive, (key, flow) => [flow, key]);
}

/** The same for a fact that only some local programs have. */
export function derivedByProgram<T>(derive: (program: LocalProgram, flow: Flow) => T | undefined) {
  return derived((flow): ReadonlyMap<LocalProgram, T> => {
    const facts = flow.localPrograms.map((program) => [program, derive(program, flow)] as const);
    return new Map(facts.filter((pair): pair is [LocalProgram, T] => pair[1] !== undefined));
  });
}

function firstIn(layers: readonly ReadonlyMap<string, EnvValue>[], key: string): EnvValue | undefined {
  let value: EnvValue | undefined;
  for (let index = 0; index < layers.length && !value; index++) value = layers[index]?.get(key);
  return value;
}

/** What the node's own `env` says. */
export function ownEnvOf(node: FlowNode, key: string): EnvValue | undefined {
  return firstIn(node.written.env, key);
}

/** What the node's process receives. */
export function envOf(node: FlowNode, key: string): EnvValue | undefined {
  return firstIn(node.scope.params, key) ?? ownEnvOf(node, key) ?? firstIn(node.scope.env, key);
}

/** All that sets a variable for the node, highest precedence first. */
export function envLayersOf({ scope, written }: FlowNode): EnvLayer[] {
  return [...scope.params, ...written.env, ...scope.env];
}

/** Each place that sets a variable, with the first of `nodes` that receives that value. */
export function declarationsOf(key: string, nodes: readonly FlowNode[]): { value: EnvValue; node: FlowNode }[] {
  const receivers = groupBy(nodes, (node) => envOf(node, key));
  return [...receivers].flatMap(([value, [node]]) => (value ? { value, node } : []));
}

/** The dataflow's own file, and those of its modules. */
export function graphFilesOf({ tree, nodes, moduleNodes }: Flow): Set<SourceFile> {
  return new Set([tree.file, ...[...nodes, ...moduleNodes].map(({ written }) => written.tree.file)]);
}

export function sourceText({ source, sourceAt }: Edge): string {
  if (source.kind === "output" && source.address !== "") return `${source.node}/${source.address}`;
  return sourceAt?.text ?? "?";
}

export function edgeName(edge: Edge): string {
  return `${sourceText(edge)} -> ${edge.to.id}/${edge.input.part.prefix}${edge.port}`;
}

export function isClock(edge: Edge): boolean {
  return edge.declaration?.is_clock === true;
}

export function isEpisodic(edge: Edge): boolean {
  return edge.declaration?.turn_edge === "episodic";
}

/** Reads neither an output that exists nor one of dora's own sources. */
export function isUnresolved({ source, output }: Edge): boolean {
  return !output && source.kind !== "timer" && source.kind !== "logs";
}

/** Whether an edge reads this output. Where its producer's list is malformed, the name in the source is trusted. */
export function readsOutput({ from, output, outputName }: Edge, name: string | undefined): boolean {
  return (from?.written.outputsAreKnown === false ? outputName : output?.name) === name && name !== undefined;
}

/** The schema of what arrives on an edge, where a manifest tells. */
export function schemaOn({ from, output, outputName }: Edge): string | undefined {
  return from?.manifest?.outputs.get(output?.name ?? outputName)?.schema;
}

/** How many inputs read the same output as another input of their node. */
export const doubledInputsOf = derived(({ nodes }) => {
  let doubled = 0;
  for (const { inputs } of nodes) {
    if (inputs.length < 2) continue;
    const sources = inputs.flatMap((edge) =>
      edge.source.kind === "output" ? edge.input.part.prefix + sourceText(edge) : [],
    );
    doubled += sources.length - new Set(sources).size;
  }
  return doubled;
});

/** How many fields and sources the judging dora takes, and another release that the project may be using does not. */
export function unportableCountOf({ notes, dora }: Flow): number {
  let count = 0;
  for (const [versions, times] of notes.needs)
    if (versions.has(dora.version) && !dora.isSurelyIn(versions)) count += times;
  return count;
}
