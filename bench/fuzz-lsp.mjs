// Types at random into a real language server: node bench/fuzz-lsp.mjs [RUNS] [SEED]
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { createValidator } from "../dist/index.mjs";
import { applyEdits, Editor, positionAt, textIn } from "./lsp-client.mjs";
import { misspell, seeded } from "./random.mjs";

const EXAMPLES = join(import.meta.dirname, "..", "examples");
const BOM = "\uFEFF";
const MODULE = "eyes.yml";

const MODULE_TEXTS = [
  `module: {name: eyes 👀, inputs: [wake], outputs: [image]}
nodes:
  - id: camera
    path: dynamic
    inputs: {tick: _mod/wake}
    outputs: [image, raw]
  - {name: "🦾é", id: meter, path: dynamic, inputs: {raw: 'camera/raw'}}
`,
  "{module: {name: 👀, inputs: [wake], outputs: [image]}, nodes: [{id: camera, path: dynamic, outputs: [image, raw]}]}",
];
const PLAIN_TEXTS = [
  `nodes:
  - id: left
    module: ${MODULE}
    inputs: {wake: dora/timer/millis/100}
  - name: 🦾🦾
    id: &id camera
    path: dynamic
    env: {OWN_NODE: *id , WALL_OUTPUTS: "image,depth"}
    outputs: [image, depth]
    output_framing: {depth: raw}
  - id: plotter
    path: dynamic
    inputs:
      first: left/image
      second: {source: "camera/image", queue_size: 1}
      third: left.camera/raw # 🦾
      log: dora/logs/info/camera
`,
  `nodes: [{name: 🦾, id: left, module: ${MODULE}, inputs: {wake: other/tick}}, {id: other, path: dynamic, outputs: [tick], inputs: {x: left/image}}]`,
];
/** Each is a file's name, and the texts that it may start with. `lab` has a registry. */
const GRAPHS = [
  ...Array(4).fill(["plain/flow.yml", PLAIN_TEXTS]),
  ["lab/graphs/flow.yaml", [readFileSync(join(EXAMPLES, "tabletop/graphs/guard_only.yaml"), "utf8")]],
  ["plain/work.json", [readFileSync(join(EXAMPLES, "campaigns/flaky_tests.json"), "utf8")]],
];
const TYPED = ["", "", "x", " ", "\n", "\r\n", "\r", "🦾", "\ud83e", "é", BOM, " # 🦾", "\n\n", "'", "\u2028", "\t"];
const NEW_NAMES = [
  "fresh",
  "n.1",
  "007",
  "12",
  "true",
  "null",
  "-",
  "a/b",
  "image",
  "camera",
  "raw",
  "_mod",
  "🦾",
  'q"',
];

const withoutMark = (text) => text.replace(/^\uFEFF/, "");

function asSaved(text, { below, pick }) {
  return (below(3) === 0 ? BOM : "") + text.replaceAll("\n", pick(["\n", "\n", "\r\n", "\r"]));
}

/** A slip in a word, something typed at a line's end, or any range at all, which may lie past the end. */
function randomChange(text, random) {
  const { below, pick } = random;
  const between = (start, end) => ({ start: positionAt(text, start), end: positionAt(text, end) });
  const word = pick([...text.matchAll(/[a-z_]{4,}/g)]);
  const kind = below(8);
  if (word && kind < 3)
    return { range: between(word.index, word.index + word[0].length), text: misspell(word[0], random) };
  const lines = positionAt(text, text.length).line + 1;
  if (kind < 7) {
    const start = { line: kind < 5 ? below(lines) : lines + below(3), character: 500 + below(3) };
    return { range: { start, end: start }, text: pick([" # 🦾", "\n", "\r\n", "\r", "\n# é\n", ""]) };
  }
  const start = { line: below(lines + 2), character: below(30) };
  const end =
    below(4) === 0
      ? { line: start.line + 1 + below(3), character: below(30) }
      : { ...start, character: start.character + below(3) };
  return { range: { start, end }, text: pick(TYPED) };
}

/** Quotes, escapes and white space do not count, since a new name may need other ones. */
function differsOnlyInName(before, after, oldName, newName) {
  const bare = (text) => text.replace(/\\t|["'\\\s]/g, "");
  const pattern = (text) => text.replace(/[^\w\u0080-\uffff]/g, "\\$&");
  const either = `(?:${pattern(bare(oldName))}|${pattern(bare(newName))})`;
  return new RegExp(`^${bare(before).split(bare(oldName)).map(pattern).join(either)}$`).test(bare(after));
}

class Run {
  constructor(editor, random, tally) {
    Object.assign(this, { editor, random, tally });
    [this.name, this.texts] = random.pick(GRAPHS);
    this.module = `plain/${MODULE}`;
  }

  async perform() {
    const { editor, random, name, module } = this;
    writeFileSync(join(editor.root, module), asSaved(random.pick(MODULE_TEXTS), random));
    await editor.open(name, asSaved(random.pick(this.texts), random));
    const isModuleOpen = random.below(2) === 0;
    if (isModuleOpen) await editor.open(module, asSaved(random.pick(MODULE_TEXTS), random));
    for (let bursts = 1 + random.below(3); bursts > 0; bursts--)
      await this.type(isModuleOpen ? random.pick([name, module]) : name);
    await this.compareCopies();
    await (random.below(2) === 0 ? this.fix() : this.rename(isModuleOpen ? random.pick([name, module]) : name));
  }

  type(name) {
    let text = this.editor.textOf(name);
    const changes = Array.from({ length: 1 + this.random.below(2) }, () => {
      const change = randomChange(text, this.random);
      text = applyEdits(text, [{ range: change.range, newText: change.text }]);
      return change;
    });
    this.tally.changes += changes.length;
    return this.editor.change(name, ...changes);
  }

  /** The library's report on what the editor holds. The module on disk is put back, so that it stays stale. */
  report() {
    const { editor, name, module } = this;
    const path = join(editor.root, module);
    const saved = readFileSync(path);
    const validator = createValidator({ cwd: join(editor.root, name, "..") });
    if (editor.buffers.has(editor.uriOf(module))) writeFileSync(path, editor.textOf(module).toWellFormed());
    const report = validator.validateText(editor.textOf(name), join(editor.root, name));
    writeFileSync(path, saved);
    const findings = report.result?.decisions.filter(({ outcome }) => outcome !== "ok") ?? [
      ...report.errors,
      ...report.warnings,
    ];
    return { findings, errors: (report.result ?? report).errors.length };
  }

  async observe(name) {
    const outline = await this.editor.request("textDocument/documentSymbol", name);
    return [outline, name === this.name ? await this.editor.diagnostics(name) : []];
  }

  /** Sending the whole text again must change nothing that the server says. */
  async compareCopies() {
    const { editor, name, module } = this;
    // The graph's diagnostics are known to be current only once they carry a version from after the module's edits.
    await editor.change(name);
    const names = [name, module].filter((each) => editor.buffers.has(editor.uriOf(each)));
    const seen = async () => [await this.observe(name), names[1] && (await this.observe(module))];
    const before = await seen();
    for (const each of names.toReversed()) await editor.change(each, { text: editor.textOf(each) });
    if (!isDeepStrictEqual(before, await seen())) throw new Error("the server's copy differs from the editor's");
  }

  /** A quick fix must give the text that the library's fix of that title gives. */
  async fix() {
    const { editor, name, module } = this;
    const action = this.random.pick(await editor.fixes(name));
    if (!action) return;
    const texts = () => [name, module].map((each) => withoutMark(editor.textOf(each)));
    const applied = ({ edits }) =>
      texts().map((text, index) => {
        const own = edits.filter(({ file }) => file.endsWith(MODULE) === (index === 1));
        const position = (line, column) => ({ line: line - 1, character: column - 1 });
        return applyEdits(
          text,
          own.map((edit) => ({
            range: { start: position(edit.line, edit.column), end: position(edit.end_line, edit.end_column) },
            newText: edit.text,
          })),
        );
      });
    const expected = this.report()
      .findings.flatMap(({ fix, suggestions = [] }) => (action.isPreferred ? (fix ?? []) : suggestions))
      .filter(({ title }) => title === action.title)
      .map(applied);
    await editor.apply(action.edit);
    this.tally.fixes++;
    // A lone surrogate cannot be saved for the library to read.
    if (editor.textOf(module).isWellFormed() && !expected.some((each) => isDeepStrictEqual(each, texts()))) {
      throw new Error(`the fix "${action.title}" gave another text than the library's`);
    }
  }

  /** A rename may change only the name and its quotes, and may break nothing in a graph without a registry. */
  async rename(name) {
    const { editor, random } = this;
    const text = editor.textOf(name);
    const word = random.pick([...text.matchAll(/camera|image|left|wake|raw|depth|tick|read_|diag|guard|_safe/g)]);
    const position = positionAt(text, (word?.index ?? 0) + 1);
    const old = await editor.request("textDocument/prepareRename", name, { position });
    if (!old) return;
    const shown = textIn(text, old.range);
    if (shown !== old.placeholder && !/^[*"']|\s/.test(shown))
      throw new Error(`${shown} was taken for ${old.placeholder}`);
    const newName = random.pick(NEW_NAMES);
    const edit = await editor.request("textDocument/rename", name, { position, newName }).catch((error) => {
      if (error.code !== -32803) throw error;
    });
    if (!edit) return;
    const texts = () => [this.name, this.module].map((each) => editor.textOf(each));
    const before = { texts: texts(), errors: this.report().errors };
    await editor.apply(edit);
    this.tally.renames++;
    if (!texts().every((after, index) => differsOnlyInName(before.texts[index], after, old.placeholder, newName))) {
      throw new Error(`a rename to ${newName} changed more than the name`);
    }
    if (this.name.startsWith("plain") && this.report().errors > before.errors) {
      throw new Error(`a rename to ${newName} added an error`);
    }
  }
}

export async function fuzzEdits({ runs, seed }) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "graphvet-fuzz-")));
  cpSync(join(EXAMPLES, "tabletop"), join(root, "lab"), { recursive: true });
  cpSync(join(EXAMPLES, "campaigns"), join(root, "plain"), { recursive: true });
  writeFileSync(join(root, ".git"), "");
  const editor = await Editor.start(root);
  const [tally, failures] = [{ changes: 0, fixes: 0, renames: 0 }, []];
  try {
    for (let index = 0; index < runs; index++) {
      const run = new Run(editor, seeded(seed * 1_000_003 + index), tally);
      await run.perform().catch(({ message }) => {
        failures.push({ run: index, message, texts: [run.name, run.module].map((name) => editor.textOf(name)) });
      });
      for (const name of [run.name, run.module]) await editor.close(name);
      // Once this is answered, the server has closed both.
      await editor.request("textDocument/documentSymbol", run.name);
    }
  } finally {
    editor.stop();
    rmSync(root, { recursive: true });
  }
  return { ...tally, failures };
}

if (process.argv[1] === import.meta.filename) {
  const [runs = 10_000, seed = 1] = process.argv.slice(2).map(Number);
  const { failures, changes, fixes, renames } = await fuzzEdits({ runs, seed });
  for (const failure of failures.slice(0, 10)) console.log(JSON.stringify(failure));
  console.log(
    `${runs} runs with seed ${seed}: ${changes} changes, ${fixes} fixes, ${renames} renames, ${failures.length} failures`,
  );
  process.exitCode = failures.length > 0 ? 1 : 0;
}
