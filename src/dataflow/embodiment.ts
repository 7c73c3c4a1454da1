import { derived } from "./model";

/** The robot that the graph is judged for. */
export const embodimentOf = derived(({ setting }) => setting.requestedEmbodiment ?? setting.defaultEmbodiment);
