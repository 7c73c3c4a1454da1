import {
  COLLECTION_STYLE,
  EVENT_ID,
  type Event,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
  YAMLException,
} from "js-yaml";
import { type SourceFile, Unreadable } from "./file";
import type { FileQuestions, ReadOptions } from "./files";
import { MAX_NESTING, MAX_VALUES, tooDeep, tooManyValues } from "./limits";
import { memoize } from "./memo";
import { type List, type Mapping, type Scalar, scalarType, type Tree } from "./tree";
import { explainSyntaxError, refusedCharacter, refusedTab } from "./yaml-syntax";

/** Aliases may add this many values, and as many again as the file spells out. */
const ALIAS_ALLOWANCE = 100_000;
/** A long string counts as one value for each of this many characters. */
const CHARACTERS_PER_VALUE = 64;

const STYLES = {
  [SCALAR_STYLE.PLAIN]: "plain",
  [SCALAR_STYLE.SINGLE_QUOTED]: "single",
  [SCALAR_STYLE.DOUBLE_QUOTED]: "double",
  [SCALAR_STYLE.LITERAL_BLOCK]: "block",
  [SCALAR_STYLE.FOLDED_BLOCK]: "block",
} as const;

type Growing<T> = { -readonly [K in keyof T]: T[K] };

/** A value, with the size and depth that it would have if each alias in it were written out. */
interface Measured {
  tree: Tree;
  size: number;
  height: number;
}

interface OpenCollection extends Measured {
  tree: Growing<List | Mapping>;
  key: Scalar | undefined;
  closed: boolean;
}

class TreeBuilder {
  readonly #open: OpenCollection[] = [];
  readonly #anchors = new Map<string, Measured | OpenCollection>();
  /** The last of `#open`. */
  #parent: OpenCollection | undefined;
  readonly #words = new Map<string, string>();
  #root: Tree | undefined;
  #aliased = 0;
  /** The end of the last token: events give no place for an empty value or a closing bracket. */
  #cursor = 0;

  constructor(
    readonly file: SourceFile,
    readonly events: readonly Event[],
  ) {}

  build(): Tree {
    for (const event of this.events) this.#take(event);
    if (!this.#root) throw new Unreadable(this.file.top, "the file is empty", "Write its content, or delete the file.");
    return this.#root;
  }

  #take(event: Event): void {
    const { file } = this;
    if (event.type === EVENT_ID.DOCUMENT) {
      if (!this.#root) return;
      const marker = Math.max(file.text.indexOf("---", this.#cursor), this.#cursor);
      throw this.#refuse(marker, marker + 3, "the file holds several YAML documents", "Keep one document in a file.");
    }
    if (event.type === EVENT_ID.POP) this.#close();
    else if (event.type === EVENT_ID.ALIAS) this.#alias(event.anchorStart, event.anchorEnd);
    else {
      const tag = this.#tag(event.tagStart, event.tagEnd);
      const anchor = event.anchorStart < 0 ? undefined : file.text.slice(event.anchorStart, event.anchorEnd);
      if (anchor && !/^[\w-]+$/.test(anchor)) {
        throw this.#refuse(
          event.anchorStart,
          event.anchorEnd,
          "dora refuses this anchor's name",
          "Use only letters, digits, `_` and `-`.",
        );
      }
      if (event.type === EVENT_ID.SCALAR) {
        const tree = this.#scalar(event, tag);
        const size = 1 + Math.floor(tree.text.length / CHARACTERS_PER_VALUE);
        if (anchor) this.#anchors.set(anchor, { tree, size, height: 0 });
        this.#add(tree, size, 0);
        return;
      }
      const { start } = event;
      const flow = event.style === COLLECTION_STYLE.FLOW;
      const tree: List | Mapping =
        event.type === EVENT_ID.MAPPING
          ? { kind: "mapping", file, start, end: start, flow, entries: [] }
          : { kind: "list", file, start, end: start, flow, items: [] };
      const open = { tree, size: 1, height: 1, key: undefined, closed: false };
      if (this.#open.push(open) > MAX_NESTING) throw tooDeep(file.span(start, start + 1));
      this.#parent = open;
      if (anchor) this.#anchors.set(anchor, open);
      this.#cursor = flow ? start + 1 : start;
    }
  }

  #tag(start: number, end: number): string | undefined {
    if (start < 0) return undefined;
    const tag = this.file.text.slice(start, end);
    if (/^!!(str|int|float|bool|null|seq|map)$/.test(tag)) return tag;
    throw this.#refuse(
      start,
      end,
      "only YAML's core tags, such as !!str, have a known meaning here",
      "Remove the tag.",
    );
  }

  #scalar(event: ScalarEvent, tag: string | undefined): Scalar {
    const { file } = this;
    const style = STYLES[event.style];
    let { valueStart: start, valueEnd: end } = event;
    if (start < 0) {
      this.#cursor = Math.max(this.#cursor, event.anchorEnd, event.tagEnd);
      start = end = this.#past(this.#parent?.key ? ":" : "-");
    } else if (style === "block") {
      const body = file.text.slice(start, end);
      end = start + body.trimEnd().length;
      start = Math.min(end, start + body.length - body.trimStart().length);
    } else if (style !== "plain") {
      start -= 1;
      end += 1;
    }
    this.#cursor = end;
    const isText = tag ? tag === "!!str" : style !== "plain";
    const scalar: Scalar = {
      kind: "scalar",
      file,
      start,
      end,
      text: this.#shared(getScalarValue(file.text, event)),
      style,
      isText,
    };
    if (tag && !isText && !`!!${scalarType(scalar)}`.startsWith(tag)) {
      throw this.#refuse(start, end, `this value is not written as its tag ${tag} says`, "Remove the tag.");
    }
    if (
      this.#parent?.tree.flow &&
      style === "plain" &&
      file.text[end] === ":" &&
      ",[]{}".includes(file.text[end + 1] ?? " ") &&
      start < end
    ) {
      throw this.#refuse(end, end + 1, "dora refuses a `:` with no space after it here", "Put a space after the `:`.");
    }
    return scalar;
  }

  /** A graph repeats a few words very often. One string for each is hashed once, and uses less memory. */
  #shared(text: string): string {
    const known = this.#words.get(text);
    if (known === undefined) this.#words.set(text, text);
    return known ?? text;
  }

  #alias(nameStart: number, end: number): void {
    const start = nameStart - 1;
    const target = this.#anchors.get(this.file.text.slice(nameStart, end));
    if (!target) {
      throw this.#refuse(
        start,
        end,
        "this alias names no earlier anchor",
        "Define the anchor first, or quote the text.",
      );
    }
    if ("closed" in target && !target.closed) {
      throw this.#refuse(start, end, "this alias is a loop: it lies inside its own anchor", "Write the value out.");
    }
    this.#aliased += target.size;
    const budget = ALIAS_ALLOWANCE + this.events.length;
    if (this.#aliased > budget) {
      const detail = `aliases expand past the limit of ${budget} values for this file`;
      throw this.#refuse(start, end, detail, "Use fewer aliases inside values that are themselves aliased.");
    }
    if (this.#open.length + target.height > MAX_NESTING) throw tooDeep(this.file.span(start, end));
    this.#cursor = end;
    this.#add({ ...target.tree, start, end }, target.size, target.height);
  }

  #close(): void {
    const open = this.#open.pop();
    if (!open) return;
    this.#parent = this.#open.at(-1);
    const { tree } = open;
    if (tree.flow) this.#cursor = this.#past(tree.kind === "list" ? "]" : "}");
    tree.end = Math.max(tree.start, this.#cursor);
    open.closed = true;
    this.#add(tree, open.size, open.height);
  }

  #add(tree: Tree, size: number, height: number): void {
    const parent = this.#parent;
    if (!parent) {
      this.#root = tree;
      return;
    }
    parent.size += size;
    parent.height = Math.max(parent.height, height + 1);
    if (parent.tree.kind === "list") parent.tree.items.push(tree);
    else if (parent.key) {
      parent.tree.entries.push({ key: parent.key, value: tree });
      parent.key = undefined;
    } else if (tree.kind === "scalar" && tree.start === tree.end) {
      throw this.#refuse(
        tree.start,
        tree.start,
        "a key is missing before this `:`",
        "Write the key, or remove the `:`.",
      );
    } else if (tree.kind === "scalar") parent.key = tree;
    else {
      const hint = "Use a plain name as the key. Quote a value that starts with `{` or `[`, and fill in any template.";
      throw this.#refuse(tree.start, tree.end, "a list or a mapping is used as a key", hint);
    }
  }

  /** The offset after `mark` when that is the next token, else the cursor. */
  #past(mark: string): number {
    const { text } = this.file;
    let inComment = false;
    for (let offset = this.#cursor; offset < text.length; offset++) {
      const character = text.charAt(offset);
      if (character === "\n" || character === "\r") inComment = false;
      else if (character === "#") inComment = true;
      else if (inComment) continue;
      else if (character === mark) return offset + 1;
      else if (!" \t,".includes(character)) break;
    }
    return this.#cursor;
  }

  #refuse(start: number, end: number, detail: string, hint: string): Unreadable {
    return new Unreadable(this.file.span(start, end), detail, hint);
  }
}

function parse(file: SourceFile): Tree | Unreadable {
  try {
    // The parser counts some levels twice, so its own limit only guards the stack; the builder applies ours.
    const options = { maxDepth: 2 * MAX_NESTING + 2, maxEvents: MAX_VALUES };
    const tree = refusedCharacter(file) ?? new TreeBuilder(file, parseEvents(file.text, options)).build();
    return (tree instanceof Unreadable ? undefined : refusedTab(tree)) ?? tree;
  } catch (error) {
    if (error instanceof Unreadable) return error;
    if (!(error instanceof YAMLException)) throw error;
    const offset = error.mark?.position ?? 0;
    if (error.reason.includes("maxDepth")) return tooDeep(file.span(offset, offset));
    if (error.reason.includes("maxEvents")) return tooManyValues(file.top);
    return explainSyntaxError(file, offset, error.reason);
  }
}

export const parseYaml: (file: SourceFile) => Tree | Unreadable = memoize(parse);

export function readYaml(path: string, files: FileQuestions, options?: ReadOptions): Tree | Unreadable {
  const file = files.read(path, options);
  return file instanceof Unreadable ? file : parseYaml(file);
}
