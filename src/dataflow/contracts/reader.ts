import { memoize } from "../../source/memo";

/** Most graphs have no contract, so its reader is loaded on first use. */
export const contractReader = memoize(() => require("./contract-file") as typeof import("./contract-file"));
