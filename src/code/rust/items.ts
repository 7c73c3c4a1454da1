// What a Rust file declares. All its modules share one namespace: a name that two of them use stands for both.
import * as to from "../build";
import { type Expr, type ExprOf, make, type Parameter } from "../syntax";
import { namesInMacro } from "../tokens";
import type { Node } from "../tree";
import { DORA_WORDS } from "./macros";
import { matches, pathExpression, pathOf } from "./patterns";

type Translate = (node: Node) => Expr;

const FOR_TESTS = /^#\[(cfg\(test\)|(\w+::)?test)\]/;
const OTHER_THAN_LISTING = /\b(?!(add\w*|wrap_py\w+|env|Ok)\b)\w+!?\(/;
const PYTHON_NAME = /\b(?:pyo3|pyfunction)\([^\]]{0,200}?\bname\s*=\s*"(\w+)"/;
const PLAIN_ATTRIBUTE =
  /^#\[(\w+::)*(cfg\w*|allow|expect|warn|deny|inline|cold|doc|must_use|deprecated|main|instrument|track_caller|skip|pyfunction|pyo3)\b/;

export function functionOf(node: Node, name: string, translate: Translate, role?: "implicit"): ExprOf<"function"> {
  const list = node.child("ParamList")?.named ?? [];
  const unpacked: Expr[] = [];
  const parameters = list.map((parameter): Parameter => {
    const pattern = parameter.children.find(({ type }) => type !== "mut") ?? parameter;
    if (parameter.type === "SelfParameter") return { name: "self" };
    if (pattern.type === "BoundIdentifier" || pattern.type === "self")
      return { name: pattern.text, type: parameter.after(":")?.text };
    unpacked.push(matches(pattern, to.name(pattern, `#${pattern.start}`)));
    return { name: `#${pattern.start}` };
  });
  const last = node.children.at(-1);
  const result = last && last.type !== ";" ? [to.exit(last, "return", translate(last))] : [];
  const receiver = parameters[0]?.name === "self" ? "instance" : undefined;
  return make("function", node, {
    name,
    parameters,
    body: to.block(node, [...unpacked, ...result]),
    receiver,
    role,
    returns: node.after("->")?.text,
  });
}

function classOf(node: Node, translate: Translate): Expr {
  const type =
    node.type === "ImplItem"
      ? (node.after("for") ?? node.named.find((part) => /Type(Identifier)?$/.test(part.type)))
      : node.child("TypeIdentifier");
  const name = pathOf(type ?? node).at(-1) ?? "";
  const trait = node.child("for") && node.children[node.children.findIndex((part) => part.type === "for") - 1];
  const body = (node.child("DeclarationList")?.named ?? []).map((member) => {
    const item = member.type === "AttributeItem" ? (member.children.at(-1) ?? member) : member;
    if (item.type !== "FunctionItem") return translate(item);
    const method = item.child("BoundIdentifier")?.text ?? "";
    return to.declare(item, method, functionOf(item, method, translate, trait && "implicit"));
  });
  // clap reads a variable for each field that has `#[arg(env = "NAME")]`.
  const reads = (node.type === "StructItem" ? [...node.text.matchAll(/[(,]\s*env\s*=\s*"(\w+)"/g)] : []).map(
    (found) => {
      const at = {
        start: node.start + found.index + found[0].indexOf('"'),
        end: node.start + found.index + found[0].length,
      };
      return to.call(at, to.name(at, "getenv"), [{ value: to.text(at, found[1] ?? "") }]);
    },
  );
  const bases = trait ? [pathExpression(trait)] : [];
  return to.block(node, [to.declare(node, name, make("class", node, { name, bases, body })), ...reads]);
}

/** Only `use a as b` makes a new name. */
function aliases(node: Node): Expr[] {
  if (node.type !== "UseAsClause") return node.children.flatMap(aliases);
  const [path, alias] = [node.children[0], node.child("BoundIdentifier")];
  return path && alias ? [to.declare(node, alias.text, pathExpression(path))] : [];
}

/** The first name of a `use`, and then each name that it brings in. */
function imports(node: Node): Expr[] {
  const root = /\buse\s+(?:::)?(\w+)/.exec(node.text)?.[1];
  const names = node.text.match(/(?<! as )\b\w+(?=\s*[,};])/g) ?? [];
  return root ? [make("import", node, { level: 0, path: [root, ...names] })] : [];
}

/** Nothing, when the node is no item. */
export function item(node: Node, translate: Translate): Expr | undefined {
  const name = node.child("BoundIdentifier")?.text ?? "";
  switch (node.type) {
    case "AttributeItem": {
      const last = node.children.at(-1);
      const has = (attribute: RegExp) =>
        node.children.some(({ type, text }) => type === "Attribute" && attribute.test(text));
      if (!last || has(FOR_TESTS)) return to.block(node, []);
      if (last.type !== "FunctionItem") return translate(last);
      // Most `#[pymodule]` functions only list the functions that Python may call.
      if (has(/^#\[(pyo3::)?pymodule\b/) && !OTHER_THAN_LISTING.test(last.child("Block")?.text ?? ""))
        return to.block(node, []);
      // Any other attribute may register the function with a library, or export it.
      const isPlain = node.children.every(({ type, text }) => type !== "Attribute" || PLAIN_ATTRIBUTE.test(text));
      if (!isPlain) return to.other(node, [translate(last)]);
      const inPython = PYTHON_NAME.exec(node.source.slice(node.start, last.start))?.[1];
      return inPython ? to.declare(node, inPython, translate(last)) : translate(last);
    }
    case "FunctionItem":
      return to.declare(node, name, functionOf(node, name, translate));
    case "ConstItem":
    case "StaticItem": {
      const value = node.after("=");
      return to.declare(node, name, to.typed(value ? translate(value) : to.other(node), node.after(":")?.text));
    }
    case "ModItem":
      return to.block(node, [
        to.declare(node, name, make("namespace", node, {})),
        ...(node.child("DeclarationList")?.named.map(translate) ?? []),
      ]);
    case "StructItem":
    case "EnumItem":
    case "TraitItem":
    case "ImplItem":
      return classOf(node, translate);
    case "UseDeclaration":
      return to.block(node, [...aliases(node), ...imports(node)]);
    case "MacroDefinition":
      if (DORA_WORDS.test(node.text)) return make("unread", node, { what: "a macro" });
      return to.declare(
        node,
        `${node.child("Identifier")?.text}!`,
        make("macro", node, { names: namesInMacro(node.text, "rust") }),
      );
    case "InnerAttribute":
    case "Attribute":
    case "TypeItem":
    case "ForeignModItem":
    case "ExternCrateDeclaration":
    case "EmptyStatement":
      return to.block(node, []);
    default:
      return undefined;
  }
}
