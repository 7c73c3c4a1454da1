import type { RelatedPlace } from "../findings/rule";

/** Something that a build tool needs and does not find, so that it surely fails. */
export interface Lack {
  readonly kind:
    | "python folder"
    | "python package"
    | "python project"
    | "uv package"
    | "requirements file"
    | "requirements flag"
    | "archive"
    | "cargo folder"
    | "cargo manifest"
    | "cargo project"
    | "cargo package"
    | "cargo target"
    | "cargo member"
    | "cmake folder"
    | "source file"
    | "wildcard"
    | "syntax"
    | "program";
  /** As the line spells it, or empty where no word of the line names it. */
  readonly word: string;
  /** Where it was looked for. */
  readonly path: string;
  /** For a package or a target, those that are there. */
  readonly known?: ReadonlyMap<string, unknown>;
  /** The place in a package file that makes the tool fail. */
  readonly place?: RelatedPlace;
}

/** The files do not say. `reason` is for the user, as a clause without a full stop. */
export interface Unknown {
  readonly reason: string;
  /** Set where the build tool would fail on the same thing. */
  readonly lack?: Lack;
}

export function isUnknown(value: object): value is Unknown {
  return "reason" in value;
}

/** For a caller that needs no reason. */
export function ifKnown<T extends object>(value: T | Unknown | undefined): T | undefined {
  return value && !isUnknown(value) ? value : undefined;
}
