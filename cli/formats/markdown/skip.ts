import type { Draft } from "../draft.ts";
import { anyOf } from "../phrases.ts";
import { FILES, plain } from "../vocabulary.ts";
import type { FileName } from "./name.ts";
import type { Part } from "./outline.ts";

const TEMPLATE = new RegExp(anyOf(FILES.template));
const FILLER =
  /\b(?:m?adrs?|architectur\w+|decisions?|records?|short|long|full|minimal|bare|[a-z]{2}|x+|n+|\d+)\b|\P{L}/gu;
const PLACEHOLDER =
  /^(?:\[[^\]]*\]|\{.*\}|<.*>|(?:short )?title(?: of .*)?)$|^(?:adr[- ]?)?[[{<]?(?:x{3,}|n{3,}|number|adr-number)\b/i;

/** Why a file is no decision record, if it is none. */
export function reasonToSkip(name: FileName, parts: Part[], { title, state }: Draft): string | undefined {
  const hasState = state !== undefined && state !== "unknown";
  const hasSections = parts.some((part) => part.name === "context" || part.name === "decision");
  const lines = parts.flatMap((part) => part.lines);

  const words = plain(name.words);
  const namedTemplate = TEMPLATE.test(words);
  const onlyTemplate = namedTemplate && !words.replace(TEMPLATE, "").replace(FILLER, "");
  const isTemplate = name.number
    ? (onlyTemplate && state === "unknown") || (PLACEHOLDER.test(title) && !hasState)
    : (onlyTemplate && !name.date) || (namedTemplate && state === "unknown") || PLACEHOLDER.test(title);
  if (isTemplate) return "It is a template.";

  const inOwnFolder = name.number !== undefined || name.date !== undefined;
  if (name.isIndex && !(inOwnFolder ? hasState || hasSections : hasState && hasSections))
    return "It is an index or README, not a decision.";
  if (hasState || hasSections) return undefined;

  const entries = lines.flatMap(({ text, rows }) => rows?.map(({ cells }) => cells.join(" ")) ?? text);
  const links = entries.filter((entry) => /\.md[)#]/.test(entry)).length;
  if (links > 1 && links * 2 >= entries.length) return "It is a list of other files, not a decision.";
  return undefined;
}
