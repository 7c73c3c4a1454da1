// A bundle of its own, which only a manifest that the quick test cannot clear loads.
export { Validator } from "@cfworker/json-schema";
