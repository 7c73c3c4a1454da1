// What the rest of the dialect may ask about a node's code.
export { type PortUse, sendsOutput, useOfInput, useOfOutput } from "./ports";
export { type CodeSummary, requiredEnvOf, type SourceFiles, sourceFilesOf, summarizeCode } from "./sources";
