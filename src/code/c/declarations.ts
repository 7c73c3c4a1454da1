import * as to from "../build";
import { type Expr, make, type Parameter } from "../syntax";
import type { Node } from "../tree";
import { argumentsOf, construction, pathExpression, pathOf, type Translate } from "./expressions";

const isDeclarator = ({ type }: Node): boolean =>
  /Declarator$|^(Field|Scoped)?Identifier$|^(Destructor|Operator)Name$/.test(type);
const isType = ({ type }: Node): boolean => /^(Scoped)?TypeIdentifier$|^TemplateType$/.test(type);

/** Enough of a parameter's type to tell most overloads apart. */
const typeOf = (parameter: Node): string => parameter.children.filter(isType).flatMap(pathOf).at(-1) ?? "";

/** The declarators from the outermost to the name, as in `*`, `(...)`, `f`. */
function layersOf(declarator: Node | undefined): Node[] {
  const layers: Node[] = [];
  for (
    let layer = declarator;
    layer;
    layer = layer.type.endsWith("Declarator") ? layer.children.find(isDeclarator) : undefined
  )
    layers.push(layer);
  return layers;
}

export function declaredName(parent: Node): string {
  return pathOf(layersOf(parent.children.find(isDeclarator)).at(-1) ?? parent).at(-1) ?? "";
}

export function functionOf(node: Node, translate: Translate): Expr {
  const layers = layersOf(node.children.find(isDeclarator));
  const path = node.type === "LambdaExpression" ? [] : pathOf(layers.at(-1) ?? node);
  const [owner, name = ""] = [path.at(-2), path.at(-1)];
  const list = layers.find((layer) => layer.child("ParameterList"))?.child("ParameterList");
  const parameters = (list?.named ?? []).map((parameter): Parameter => {
    const fallback =
      parameter.type === "OptionalParameterDeclaration" ? translate(parameter.children.at(-1)) : undefined;
    const name = parameter.children.some(isDeclarator) ? declaredName(parameter) : `#${parameter.start}`;
    return {
      name,
      fallback,
      type: typeOf(parameter),
      gathers: parameter.text.includes("...") ? "positions" : undefined,
    };
  });
  const fields = (node.child("FieldInitializerList")?.named ?? []).map((field) => {
    const values = argumentsOf(field.children.at(-1), translate);
    const target = pathOf(field.children[0] ?? field).at(-1) ?? "";
    // Only its spelling tells a base class from a field.
    if (/^[A-Z]/.test(target)) return to.call(field, to.name(field, target), to.itemsOf(values));
    return to.assign(
      field,
      to.member(field, to.name(field, "this"), target),
      values.length === 1 && values[0] ? values[0] : to.call(field, to.other(field), to.itemsOf(values)),
    );
  });
  const body = to.block(node, [...fields, translate(node.child("CompoundStatement") ?? node.child("TryStatement"))]);
  const definition = make("function", node, { name, parameters, body, role: "implicit" });
  if (name === "") {
    const captures =
      node.child("LambdaCaptureSpecifier")?.named.filter(({ type }) => type === "AssignmentExpression") ?? [];
    const made = captures.map(({ children }) => to.declare(node, children[0]?.text ?? "", translate(children.at(-1))));
    return make("block", node, { body: [...made, definition], isScope: true });
  }
  const declared = to.declare(node, name, definition);
  return owner ? to.declare(node, owner, make("class", node, { name: owner, bases: [], body: [declared] })) : declared;
}

export function classOf(node: Node, translate: Translate, alias = ""): Expr {
  const name = pathOf(node.children.find(isType) ?? node.children[0] ?? node).at(-1) ?? alias;
  const members = node.child("FieldDeclarationList");
  if (!members) return to.block(node, []);
  const bases = node.child("BaseClassClause")?.children.filter(isType).map(pathExpression) ?? [];
  return to.declare(node, name, make("class", node, { name, bases, body: members.named.map(translate) }));
}

/** The grammar reads `std::string id(start, length);` as a function's prototype. */
function argumentsInPrototype(list: Node): Expr[] | undefined {
  const names = list.named.map(({ children }) => (children.length === 1 ? children[0] : undefined));
  return names.every((name) => name && isType(name)) && names.length > 0
    ? names.map((name) => pathExpression(name ?? list))
    : undefined;
}

function variable(node: Node, declarator: Node, given: Node | undefined, translate: Translate): Expr[] {
  const layers = layersOf(declarator);
  const type = node.children.find(isType);
  const name = pathOf(layers.at(-1) ?? declarator).at(-1) ?? "";
  const prototype = layers
    .find((layer) => layer.type === "FunctionDeclarator" && !layer.child("ParenthesizedDeclarator"))
    ?.child("ParameterList");
  if (prototype) {
    const args =
      node.type === "Declaration" && /^[a-z_]/.test(prototype.text.slice(1).trim())
        ? argumentsInPrototype(prototype)
        : undefined;
    if (type && args)
      return [to.declare(declarator, name, to.call(declarator, pathExpression(type), to.itemsOf(args)))];
    const words = [name, ...prototype.named.map(typeOf)].map((word) => to.text(declarator, word));
    return [to.call(declarator, to.name(declarator, "#prototype"), to.itemsOf(words))];
  }
  const isObject = type && !layers.some((layer) => /^(Pointer|Array)Declarator$/.test(layer.type));
  const isList = given?.type === "ArgumentList" || given?.type === "InitializerList";
  const made = isObject && (!given || isList) ? construction(declarator, type, given, translate) : undefined;
  // A buffer is an empty text, so that what is written through a pointer to it is seen.
  const isBuffer = layers.length === 2 && layers.some(({ type }) => type === "ArrayDeclarator") && !type;
  const empty = isBuffer ? to.text(declarator, "") : to.constant(declarator, null);
  const value = made ?? (given ? translate(given.type === "ArgumentList" ? given.named[0] : given) : empty);
  return [binding(declarator, name, layers, value)];
}

/** Declares one name, or each name of `auto [a, b]`. */
function binding(at: Node, name: string, layers: readonly Node[], value: Expr): Expr {
  const names = layers.find(({ type }) => type === "StructuredBindingDeclarator")?.named;
  if (!names) return to.declare(at, name, value);
  const parts = (held: Expr) => names.map((part, index) => to.declare(part, part.text, to.nth(part, held, index)));
  return to.withValue(at, value, parts);
}

export function declaration(node: Node, translate: Translate): Expr {
  const { children } = node;
  const definitions = children.filter(({ type }) => /^(Class|Struct)Specifier$/.test(type));
  const isTypedef = node.type === "TypeDefinition";
  const classes = definitions.map((definition) =>
    classOf(definition, translate, isTypedef ? children.at(-1)?.text : ""),
  );
  // The variable is made elsewhere, perhaps in a library.
  const isExtern = node.child("extern") && !node.child("InitDeclarator");
  let valueAt = -1;
  const variables = children.flatMap((child, index) => {
    if (isTypedef || isExtern || index === valueAt || !isDeclarator(child)) return [];
    if (child.type === "InitDeclarator") return variable(node, child, child.children.at(-1), translate);
    // In a field or a condition, the value follows the name directly.
    const next = children[index + 1];
    const given = next && next.type !== "," && /^\w/.test(next.type) ? next : undefined;
    if (given) valueAt = index + 1;
    return variable(node, child, given, translate);
  });
  return to.block(node, [...classes, ...variables]);
}

/** `for (auto &item : items)`. */
export function rangeHead(node: Node, translate: Translate): Expr {
  const item = to.each(translate(node.children.at(-3)));
  return binding(node, declaredName(node), layersOf(node.children.find(isDeclarator)), item);
}
