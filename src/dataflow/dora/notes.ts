import { COMMAND_LINE, type Commands } from "../../findings/commands";
import type { Fault, Subject } from "../../findings/rule";
import type { SourceFile, Span } from "../../source/file";
import { MAX_FINDINGS } from "../../source/limits";
import type { Versions } from "./differences";
import { ASSUMED_DORA, type Dora } from "./dora";

/** One use of a module file, by the node `id`. */
export interface ModuleUse {
  readonly id: string;
  readonly at: Span;
  readonly outer: ModuleUse | undefined;
}

export interface FlowFault extends Fault {
  readonly within?: ModuleUse | undefined;
  /** The keys or values that dora takes in this place, for completion in an editor. */
  readonly allowed?: () => readonly string[];
  /** The line stands where it belongs, so no other indentation need be tried. */
  readonly isInPlace?: true;
  /** Another version of dora takes what is written. */
  readonly isForOtherDora?: true;
  /** A key that no dora known here has. A newer one may, unless the key is `near` another. */
  readonly unknownField?: string;
  /** For a fault on an edge: the ids of its producer, if the graph has that, and of its reader. */
  readonly ends?: readonly string[];
  /** For a fault in a node's code: each place there that fails. */
  readonly failsAt?: readonly Span[];
}

export type NoteCode = "GRAPH_INVALID" | "FIELD_IGNORED" | "ENV_UNSET" | "ENV_ALTERED";

/** Faults that are met while a file is read, kept for the rule that reports them. */
export class Notes {
  readonly #byCode = new Map<NoteCode, FlowFault[]>();

  /** How often the file uses a field or a source that only these versions have. */
  readonly needs = new Map<Versions, number>();

  /** The versions that read some value as its author meant. It breaks a tie between versions that have all the fields. */
  readonly preferences = new Set<Versions>();

  need(versions: Versions | undefined, times = 1): void {
    if (versions) this.needs.set(versions, (this.needs.get(versions) ?? 0) + times);
  }

  add(code: NoteCode, fault: FlowFault): void {
    const faults = this.#byCode.get(code) ?? [];
    if (faults.length <= MAX_FINDINGS) faults.push(fault);
    this.#byCode.set(code, faults);
  }

  addAll(other: Notes): void {
    for (const [versions, times] of other.needs) this.need(versions, times);
    for (const versions of other.preferences) this.preferences.add(versions);
    for (const [code, faults] of other.#byCode) for (const fault of faults) this.add(code, fault);
  }

  /** Puts causes first, in place of the notes that they explain. */
  explain(code: NoteCode, causes: readonly FlowFault[], isExplained: (fault: FlowFault) => boolean): void {
    this.#byCode.set(code, [...causes, ...this.of(code).filter((fault) => !isExplained(fault))]);
  }

  of(code: NoteCode): readonly FlowFault[] {
    return this.#byCode.get(code) ?? [];
  }
}

/** Where a value is read, and how. */
export interface Site {
  readonly notes: Notes;
  readonly subject: Subject;
  readonly within: ModuleUse | undefined;
  readonly dora: Dora;
  readonly commands: Commands;
  /** With a registry, ids must be strings and outputs must be unique. */
  readonly vetted: boolean;
  /** dora types the scalars in operators and inputs before it knows what it wants, so `1` is not text there. */
  readonly buffered: boolean;
  readonly variable: (name: string) => string | undefined;
  /** Fields of a newer dora, which are taken as they are. */
  readonly allowedFields: readonly string[];
}

/** The top of a file, under the newest dora and with no options. */
export function siteIn({ name }: SourceFile): Site {
  return {
    notes: new Notes(),
    subject: { node: name },
    within: undefined,
    dora: ASSUMED_DORA,
    commands: COMMAND_LINE,
    vetted: false,
    buffered: false,
    variable: () => undefined,
    allowedFields: [],
  };
}

/** A fault, before it is known which node it concerns. */
export type Flaw = Omit<FlowFault, "subject" | "within">;

export function note(site: Site, code: NoteCode, text: Flaw): void {
  site.notes.add(code, { subject: site.subject, within: site.within, ...text });
}

export function refuse(site: Site, at: Span, detail: string, hint: string, more?: Partial<Flaw>): void {
  note(site, "GRAPH_INVALID", { at, detail, hint, ...more });
}

/** For what another version of dora takes. The hint then says where this version comes from. */
export function refuseInVersion(site: Site, at: Span, detail: string, hint: string, more?: Partial<Flaw>): void {
  refuse(site, at, detail, `${hint} ${site.dora.provenance(site.commands)}`, { isForOtherDora: true, ...more });
}
