// A quick look at the text, which spares most runs the parser. It can show that a name is in order, never that it is wrong.
export { demandedEnv, mayReadNearMiss, nearVariables } from "./env";
export { showsCatchAll, showsNoTests, showsTest, testsNearMiss } from "./inputs";
export { mentionsDora, problemAtStart, showsNode, showsOwnActivity } from "./node";
export { showsEcho, showsPlainSend, showsSend } from "./outputs";
export { nearStrings, spells, spellsNearMiss } from "./strings";
