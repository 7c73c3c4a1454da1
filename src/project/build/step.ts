import type { Built } from "../product";
import type { Unknown } from "../unknown";

/** Something that a line needs and that is not there. */
export interface Lack {
  readonly kind:
    | "python folder"
    | "python package"
    | "requirements file"
    | "cargo folder"
    | "cargo manifest"
    | "cargo package"
    | "cargo target"
    | "cmake folder"
    | "program";
  /** As the line spells it. */
  readonly word: string;
  /** Where it was looked for. */
  readonly path: string;
  /** For a Cargo package or target, those that are there. */
  readonly known?: ReadonlyMap<string, unknown>;
}

/** What one line of a `build` does, as far as the files tell. */
export interface Step {
  readonly built?: readonly Built[];
  /** What it may make beside `built`. `files` are single files, such as downloads. */
  readonly alsoMakes: "nothing" | "commands" | "files" | "anything";
  /** It may bring a folder from elsewhere, which the builds of later nodes can use. */
  readonly fetches?: boolean;
  /** The packages that it takes from an index. */
  readonly fromIndex?: readonly string[];
  /** Where the Python packages that it installs keep their modules. */
  readonly sourceFolders?: readonly string[];
  readonly lacks?: readonly Lack[];
  /** Why a file that describes the build was not read. */
  readonly gap?: Unknown | undefined;
}

export const NOT_UNDERSTOOD: Step = { alsoMakes: "anything" };
