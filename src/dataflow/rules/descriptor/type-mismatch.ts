import { quoted } from "../../../findings/wording";
import { field, itemsOf, scalarField } from "../../../source/tree";
import { hasStrictTypes, typeOf, typingOf } from "../../contracts/port-types";
import { type DataflowRule, onEdge } from "../../rule";
import { examplesIn, PLAIN } from "../../rule-examples";
import { compatibility, parseUrn, TIMER_TYPE } from "../../typing/urns";

const EXAMPLE = `${PLAIN.replace("[image]", "[image]\n    output_types: {image: std/media/v1/Image}")}    input_types: {image: std/media/v1/Image}\n`;

export const typeMismatch: DataflowRule = {
  code: "TYPE_MISMATCH",
  severity: "warning",
  summary: "An edge joins two types that do not fit",
  why:
    "The reader will fail on its first message, or misread it. Under `strict_types` this is an error, and so is a " +
    "typed input that an untyped output feeds.",
  remedy: "Read another output, correct an annotation, or allow the conversion in `type_rules`.",
  examples: examplesIn("plain", EXAMPLE, "v1/Image", "v1/PointCloud"),
  mayReportErrors: hasStrictTypes,
  *check(flow) {
    const { known, severity } = typingOf(flow);
    const fits = compatibility(
      itemsOf(field(flow.tree, "type_rules")).map((rule) => ({
        from: scalarField(rule, "from")?.text ?? "",
        to: scalarField(rule, "to")?.text ?? "",
      })),
    );
    for (const edge of flow.edges) {
      const { from, output, source } = edge;
      const wanted = typeOf(edge.to, edge.input.part, "input", edge.port, flow);
      if (!wanted || !(output ?? source.kind === "timer")) continue;
      const annotation = from && output && typeOf(from, output.part, "output", output.name, flow);
      const produced = output ? annotation?.text : TIMER_TYPE;
      const place = { ...onEdge(edge), severity };
      const related = [{ message: "the input's type", at: wanted }];
      if (produced === undefined) {
        if (severity !== "error" || field(from?.written.tree, "hub")) continue;
        const detail = `under \`strict_types\`, an untyped output cannot feed an input of type ${quoted(wanted.text)}`;
        const hint = `Give ${quoted(edge.outputName)} its type in the producer's \`output_types\`.`;
        yield { ...place, related, detail, hint };
        continue;
      }
      const [given, needed] = [parseUrn(produced), parseUrn(wanted.text)];
      if (!given || !needed || !known.has(given.base) || fits(given, needed)) continue;
      const convert = given.base === needed.base ? "" : ", or allow the conversion in `type_rules`";
      yield {
        ...place,
        detail: `the source sends ${quoted(produced)}, but the input takes ${quoted(wanted.text)}`,
        hint: `Read an output of that type, or correct the annotation that is wrong${convert}.`,
        related: annotation ? [{ message: "the output's type", at: annotation }, ...related] : related,
      };
    }
  },
};
