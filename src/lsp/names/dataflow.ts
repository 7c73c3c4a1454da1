// Each place where a dataflow or one of its modules writes a node's id, an output, or a module's input.

import { valuesIn } from "../../dataflow/dora/env";
import type { Placed, Scope } from "../../dataflow/dora/expand";
import { parseSource } from "../../dataflow/dora/sources";
import { BINDING } from "../../dataflow/dora/wires";
import { PRINTING_FIELDS } from "../../dataflow/dora/written-node";
import { derived, type Flow } from "../../dataflow/model";
import { groupBy } from "../../graph/digraph";
import { entriesOf, field, itemsOf, type Scalar, scalarField, scalarsOf, type Tree } from "../../source/tree";
import { type Definition, type Mention, mentionsInList } from "./mention";

const KEYED_BY_OUTPUT = ["output_types", "output_framing", "output_metadata"];
/** A value that only equals a name, as in `ROBOT_TYPE: so101`, is no mention: its key must say what it holds. */
const HOLDS_NODES = /(^|_)NODES?(_(ID|NAME)S?)?$/i;
const HOLDS_OUTPUTS = /(^|_)OUTPUTS?(_(ID|NAME)S?)?$/i;

function nodeDefinition({ written: { idScalar, id } }: Placed): Definition | undefined {
  return idScalar && { kind: "node", at: idScalar, name: id, owner: idScalar.file.top };
}

function inputDefinition(scope: Scope | undefined, name: string): Definition | undefined {
  const at = scope?.module?.inputs.get(name);
  return at && { kind: "input", at, name, owner: at.file.top };
}

const at = (scalar: Scalar | undefined, of: Definition | undefined, offset = 0): Mention[] =>
  scalar && of ? [{ of, scalar, offset }] : [];

class Mentions {
  readonly #placed: readonly Placed[];
  readonly #byId: ReadonlyMap<string, readonly Placed[]>;
  /** By `id/address`. Of two nodes with one id, a source means the first that has the output. */
  readonly #producers = new Map<string, Placed>();
  /** By the id of the node that uses the module. */
  readonly #scopes = new Map<string, Scope>();

  constructor(readonly flow: Flow) {
    this.#placed = [...flow.nodes, ...flow.moduleNodes];
    this.#byId = groupBy(this.#placed, ({ id }) => id);
    for (const node of this.#placed.toReversed()) {
      for (const address of node.written.outputs.keys()) this.#producers.set(`${node.id}/${address}`, node);
      if (node.scope.use) this.#scopes.set(node.scope.use.id, node.scope);
    }
  }

  all(): Mention[] {
    return [
      ...this.#placed.flatMap((node) => [
        ...at(node.written.idScalar, nodeDefinition(node)),
        ...this.#ownOutputs(node),
        ...this.#inputs(node),
        ...this.#env(node),
      ]),
      ...[...this.#scopes].flatMap(([id, scope]) => this.#header(id, scope)),
      ...[...this.flow.topEnv.values()].flatMap(({ key, value }) => this.#nodesInEnv(key.text, value, undefined)),
    ];
  }

  #node(id: string, scope: Scope | undefined, address = ""): Placed | undefined {
    const full = scope?.siblings.has(id) ? scope.prefix + id : id;
    return this.#producers.get(`${full}/${address}`) ?? this.#byId.get(full)?.[0];
  }

  /** A module's output is the output of that name on one of its nodes. */
  #output(node: Placed | undefined, address: string): Definition | undefined {
    const origin = node && this.flow.modules.get(node.id)?.get(address);
    const producer = origin ? this.#node(origin.node, undefined, origin.address) : node;
    const output = producer?.written.outputs.get(origin?.address ?? address);
    return output && { kind: "output", at: output.at, name: output.name, owner: output.part.tree };
  }

  /** `arm.motor` names the node `arm`, which uses a module, and `motor` inside it. `end` is where that text ends. */
  #id(scalar: Scalar, start: number, end: number, node: Placed | undefined): Mention[] {
    const mentions: Mention[] = [];
    for (let [part, stop] = [node, end]; part && stop > start; part = this.#node(part.scope.use?.id ?? "", undefined)) {
      stop -= part.written.id.length;
      mentions.push(...at(scalar, nodeDefinition(part), stop));
      stop -= ".".length;
    }
    return mentions;
  }

  #source(scalar: Scalar, scope: Scope): Mention[] {
    const { text } = scalar;
    if (scope.module && text.startsWith(BINDING)) {
      return at(scalar, inputDefinition(scope, text.slice(BINDING.length)), BINDING.length);
    }
    const source = parseSource(text);
    if (source.kind === "logs" && source.node) {
      return this.#id(scalar, text.length - source.node.length, text.length, this.#node(source.node, undefined));
    }
    if (source.kind !== "output") return [];
    const node = this.#node(source.node, scope, source.address);
    const output = this.#output(node, source.address);
    return [
      ...this.#id(scalar, 0, source.node.length, node),
      ...at(scalar, output, text.length - (output?.name.length ?? 0)),
    ];
  }

  #inputs({ id, written, scope }: Placed): Mention[] {
    return written.inputs.flatMap(({ key, source }) => [
      ...at(key, inputDefinition(this.#scopes.get(id), key.text)),
      ...(source ? this.#source(source, scope) : []),
    ]);
  }

  #ownOutputs(node: Placed): Mention[] {
    return node.written.parts.flatMap(({ tree, prefix }) => {
      const ros2 = field(tree, "ros2");
      const scalars = [
        ...scalarsOf(field(tree, "outputs")),
        ...KEYED_BY_OUTPUT.flatMap((name) => entriesOf(field(tree, name)).map(({ key }) => key)),
        ...PRINTING_FIELDS.map((name) => scalarField(tree, name)),
        ...[ros2, ...itemsOf(field(ros2, "topics"))].map((topic) => scalarField(topic, "output")),
      ];
      return scalars.flatMap((scalar) => at(scalar, scalar && this.#output(node, prefix + scalar.text)));
    });
  }

  #header(id: string, scope: Scope): Mention[] {
    const { inputs = [], outputs = [] } = scope.module ?? {};
    return [
      ...[...inputs].flatMap(([name, scalar]) => at(scalar, inputDefinition(scope, name))),
      ...[...outputs].flatMap(([name, scalar]) => at(scalar, this.#output(this.#node(id, undefined), name))),
    ];
  }

  #nodesInEnv(key: string, value: Tree, scope: Scope | undefined): Mention[] {
    if (value.kind !== "scalar" || !(key === this.flow.policy.env.turn_node || HOLDS_NODES.test(key))) return [];
    return [...value.text.matchAll(/[^,\s]+/g)].flatMap(({ 0: id, index }) =>
      this.#id(value, index, index + id.length, this.#node(id, scope)),
    );
  }

  #env(node: Placed): Mention[] {
    const ownOutput = (name: string) => this.#output(node, (node.written.parts[0]?.prefix ?? "") + name);
    const entries = valuesIn(node.written.env);
    return [...entries, ...entriesOf(field(node.written.tree, "params"))].flatMap(({ key: { text: key }, value }) =>
      value.kind === "scalar" && (key === this.flow.policy.env.turn_outputs || HOLDS_OUTPUTS.test(key))
        ? mentionsInList(value, ownOutput)
        : this.#nodesInEnv(key, value, node.scope),
    );
  }
}

export const mentionsInFlow = derived((flow) => new Mentions(flow).all());
