// What dora allows in a `dora-node.yml`.
import { quoted } from "../../findings/wording";
import { Unreadable } from "../../source/file";
import { entriesOf, field, scalarField, scalarType } from "../../source/tree";
import { parseYaml } from "../../source/yaml";
import { rangeOf } from "../dora/hub-reference";
import { isPortName } from "../dora/ids";
import { refuse } from "../dora/notes";
import { record } from "../dora/record";
import {
  boolean,
  choice,
  integer,
  listOf,
  mapOf,
  optional,
  type Shape,
  text,
  textLike,
  textWhere,
  wrongType,
} from "../dora/shapes";
import { typeDefinition } from "../typing/definitions";

export const ARROW_PRIMITIVES: readonly string[] =
  "Float32 Float64 Int8 Int16 Int32 Int64 UInt8 UInt16 UInt32 UInt64 Utf8 LargeBinary Boolean".split(" ");
const CATEGORIES =
  "sensor actuator robot transform filter ml-inference llm speech communication recorder visualization simulator debug";
const REFUSED_VARIABLE =
  /^(PATH|PYTHON(PATH|HOME|STARTUP|EXECUTABLE|BREAKPOINT)|(VIRTUAL_|BASH_)?ENV|IFS)$|^(LD|DYLD|DORA)_/i;
const DEFAULT_TYPES = new Map([
  ["int", ["integer"]],
  ["float", ["integer", "float"]],
  ["bool", ["boolean"]],
]);

const matching = (pattern: RegExp, wanted: string): Shape => textLike((written) => pattern.test(written), wanted);

const portsOf = (what: string, more: Record<string, Shape>): Shape =>
  mapOf(
    optional(record({ what, fields: { type: optional(text), description: optional(text), ...more } })),
    textLike((port) => isPortName(port) && !port.includes("/"), "a mapping of port names without `/`"),
  );

const variableName = textWhere((key, _name, site) => {
  if (/^[A-Za-z_]\w*$/.test(key.text) && !REFUSED_VARIABLE.test(key.text)) return;
  const hint = "Use letters, digits and `_`, and no name that belongs to dora, Python or the loader.";
  refuse(site, key, `a contract cannot declare the variable ${quoted(key.text)}`, hint);
});

const variableFields = record({
  what: "a variable",
  fields: {
    type: optional(choice(["string", ...DEFAULT_TYPES.keys()])),
    default: optional(text),
    description: optional(text),
  },
});

const variable: Shape = (value, name, site) => {
  variableFields(value, name, site);
  const type = scalarField(value, "type")?.text ?? "";
  const given = scalarField(value, "default");
  if (given && DEFAULT_TYPES.get(type)?.includes(scalarType(given)) === false) {
    wrongType(given, "default", site, `an unquoted value of type ${quoted(type)}`);
  }
};

const example = textWhere((value, _name, site) => {
  const tree = /^\s*[^\s#]/m.test(value.text) && parseYaml(value.file.withText(value.text));
  if (tree instanceof Unreadable) refuse(site, value, `in \`example\`, ${tree.detail}`, "Write it as valid YAML.");
});

const fields = record({
  what: "`dora-node.yml`",
  fields: {
    apiVersion: integer(1, 1),
    name: matching(
      /^[a-z\d]([a-z\d_.-]{0,62}[a-z\d])?$/,
      "up to 64 lower-case letters, digits, `-`, `_` and `.`, with a letter or digit at each end",
    ),
    namespace: matching(
      /^(?!std$)(?=.{1,39}$)[a-z\d]+(-[a-z\d]+)*$/,
      "up to 39 lower-case letters and digits with single hyphens between them, and not `std`",
    ),
    runtime: choice(["python", "rust", "c", "cpp"]),
    entrypoint: textLike(
      (path) => /^(?!shell$|dynamic$)[\w.-][\w./\\-]*$/.test(path) && !path.split(/[\\/]/).includes(".."),
      "a relative path of letters, digits and `._-/`, without `..`",
    ),
    inputs: portsOf("an input", { required: optional(boolean) }),
    outputs: portsOf("an output", {}),
    env: mapOf(optional(variable), variableName),
    types: mapOf(typeDefinition),
    description: optional(text),
    categories: listOf(choice(CATEGORIES.split(" "))),
    keywords: listOf(text),
    build: optional(text),
    platforms: listOf(
      matching(/^(linux|macos|windows)-(x86_64|aarch64|armv7)$/, "a list of platforms such as `linux-x86_64`"),
    ),
    dora: optional(textLike((range) => rangeOf(range) !== undefined, "versions as Cargo writes them, such as `>=0.4`")),
    requirements: record({ what: "`requirements`", fields: { hardware: listOf(text), system: mapOf(text) } }),
    example: optional(example),
  },
  required: ["apiVersion", "name", "namespace", "runtime", "entrypoint"],
});

const arrowType = choice([...ARROW_PRIMITIVES, "Struct"]);

export const contractShape: Shape = (tree, name, site) => {
  fields(tree, name, site);
  const namespace = `${scalarField(tree, "namespace")?.text}/`;
  for (const { key, value } of entriesOf(field(tree, "types"))) {
    if (!key.text.startsWith(namespace)) {
      const hint = `Start its name with ${quoted(namespace)}.`;
      refuse(site, key, `${quoted(key.text)} is outside the package's namespace`, hint);
    } else if (!key.text.split("/").every((step) => /^(?!\.\.?$)[\w.-]+$/.test(step))) {
      refuse(site, key, `${quoted(key.text)} is not a type's name`, "Join words of letters, digits and `_-.` by `/`.");
    }
    const arrow = scalarField(value, "arrow");
    if (arrow) arrowType(arrow, "arrow", site);
  }
};
