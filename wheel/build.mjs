// Packs the built package and the Node that runs this script into a Python wheel: `node wheel/build.mjs [FOLDER]`.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { zipSync } from "fflate";
import { platformTag, Refusal } from "./platform.mjs";

const home = join(import.meta.dirname, "..");
const read = (path) => readFileSync(join(home, path));
const { name, version, description, keywords, files } = JSON.parse(read("package.json"));
const INFO = `${name}-${version}.dist-info`;
const NODE = `${name}/runtime/${process.platform === "win32" ? "node.exe" : "node"}`;
const ELK = ["package.json", "LICENSE.md", "lib/elk.bundled.js"].map((file) => `node_modules/elkjs/${file}`);

/** Where the archives of nodejs.org, and the Linux packages made from them, keep it. */
function nodeLicence() {
  const places = ["LICENSE", "../LICENSE", "../share/doc/nodejs/LICENSE"];
  const texts = places
    .map((place) => join(dirname(process.execPath), place))
    .filter(existsSync)
    .map((path) => readFileSync(path));
  const text = texts.find((each) => each.includes("Node.js is licensed for use"));
  if (!text) throw new Refusal("its LICENSE file is not beside it");
  return text;
}

const filesUnder = (folder) =>
  readdirSync(join(home, folder), { recursive: true })
    .map((path) => `${folder}/${path.replaceAll(sep, "/")}`)
    .filter((path) => statSync(join(home, path)).isFile())
    .sort();

function contentsFor(tag) {
  const licences = {
    LICENSE: read("LICENSE"),
    "NODE-LICENSE.txt": nodeLicence(),
    "ELKJS-LICENSE.md": read("node_modules/elkjs/LICENSE.md"),
    "THIRD-PARTY-LICENSES.txt": read("dist/THIRD-PARTY-LICENSES.txt"),
  };
  const metadata = [
    "Metadata-Version: 2.4",
    `Name: ${name}`,
    `Version: ${version}`,
    `Summary: ${description}`,
    `Keywords: ${keywords}`,
    ...Object.keys(licences).map((file) => `License-File: ${file}`),
    "Requires-Python: >=3.8",
    "Description-Content-Type: text/markdown",
    "",
    read("README.md"),
  ];
  const packed = ["package.json", ...files.flatMap(filesUnder), ...ELK].filter(
    (path) => !path.startsWith("dist/types/"),
  );
  return new Map([
    ...["__init__.py", "__main__.py"].map((file) => [`${name}/${file}`, read(`wheel/${name}/${file}`)]),
    [NODE, readFileSync(process.execPath)],
    ...packed.map((path) => [`${name}/package/${path}`, read(path)]),
    ...Object.entries(licences).map(([file, text]) => [`${INFO}/licenses/${file}`, text]),
    [`${INFO}/METADATA`, Buffer.from(metadata.join("\n"))],
    [`${INFO}/WHEEL`, Buffer.from(`Wheel-Version: 1.0\nGenerator: ${name}\nRoot-Is-Purelib: false\nTag: ${tag}\n`)],
    // `harness` is left out: a project's own Python package may have a command of that name.
    [`${INFO}/entry_points.txt`, Buffer.from(`[console_scripts]\n${name} = ${name}.__main__:main\n`)],
  ]);
}

function recordOf(contents) {
  const rows = Array.from(contents, ([path, bytes]) => {
    const digest = createHash("sha256").update(bytes).digest("base64url");
    return `"${path}",sha256=${digest},${bytes.length}\n`;
  });
  return Buffer.from(`${rows.join("")}${INFO}/RECORD,,\n`);
}

const UNIX = 3;
const REGULAR_FILE = 0o100000;

function zip(contents) {
  const entries = Array.from(contents, ([path, bytes]) => {
    // An example's verdict depends on the run bit of its programs.
    const source = path.startsWith(`${name}/package/`) && join(home, path.slice(`${name}/package/`.length));
    const isProgram = path === NODE || (source && statSync(source).mode & 0o100);
    return [path, [bytes, { os: UNIX, attrs: (REGULAR_FILE | (isProgram ? 0o755 : 0o644)) << 16 }]];
  });
  // With a fixed date, the same inputs give the same bytes.
  return zipSync(Object.fromEntries(entries), { mtime: new Date(2000, 0) });
}

try {
  const tag = `py3-none-${platformTag()}`;
  const contents = contentsFor(tag);
  contents.set(`${INFO}/RECORD`, recordOf(contents));
  const path = resolve(process.argv[2] ?? ".", `${name}-${version}-${tag}.whl`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, zip(contents));
  console.log(path);
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  console.error(`Cannot pack ${process.execPath}: ${error.message}. Run this with a Node from nodejs.org.`);
  process.exitCode = 1;
}
