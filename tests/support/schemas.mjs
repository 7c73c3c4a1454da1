import { Validator } from "@cfworker/json-schema";
import { HOME, textOf } from "./project.mjs";

export const schema = (name) => JSON.parse(textOf(HOME, "schemas", `${name}.schema.json`));

export const breaches = (rules, value) =>
  new Validator(rules, "2020-12").validate(value).errors.map(({ error }) => error);

/** The schema of one kind of report, such as `lockReport`. */
export const reportSchema = (name) => ({ $defs: schema("report").$defs, $ref: `#/$defs/${name}` });
