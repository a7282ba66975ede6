import MarkdownIt from "markdown-it";
import type { Reference } from "./draft.ts";
import { anyOf, phraseFinder, TARGET } from "./phrases.ts";
import { LINKS, plain, QUALIFIERS } from "./vocabulary.ts";

type Kind = Reference["kind"];
type Target = Omit<Reference, "kind">;

const MAX_TEXT = 4000;

export const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/i;

const TARGETS = new RegExp(
  [
    /\[(?<label>[^[\]]{0,300})\]\(<?(?<href>[^()<>]{0,500}?)>?(?: "[^"]{0,200}")?\)/,
    new RegExp(`(?<id>${UUID.source})`),
    /(?<file>https?:\/\/[^\s<>)\]]+|(?<![\w./%-])[\w./%-]+\.(?:md|markdown|txt)\b)/,
    /(?<![\w.-])(?:(?!adr[-_ ]?\d)(?<project>[\w.-]{1,100})\/|[a-z]{1,10}-)?(?:adr|dr)s?[-_ #:]{0,2}(?<named>\d{1,6})(?!\d|-\d\d-)/,
    /(?<![\w./-])(?<bare>\d{1,6})(?![\w/年月日%]|[.-]\d)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gi",
);

const linksIn = phraseFinder(LINKS);
const NOT = new RegExp(`${anyOf(QUALIFIERS.not)}[a-z ]{0,8}$`);
const PARTLY = new RegExp(anyOf(QUALIFIERS.partly));
const PARTLY_AFTER = new RegExp(`^[\\s,(の的]{0,3}${PARTLY.source}(?! [a-z])`);
const IN_PART: Partial<Record<Kind, Kind>> = { supersedes: "amends", supersededBy: "amendedBy" };

/** What may stand between a phrase and a number with no "ADR" before it, which is else a year, a version or a count. */
const ONLY_A_LIST = new RegExp(`^(?:[\\s:,;&#*_[\\]、${TARGET}]|\\b(?:by|and|und|et|y|e)\\b)*$`);

const markdown = new MarkdownIt();

/** Whether a value says that there is none, as "N/A" and "-" do. */
export const isNothing = (value: string) =>
  !/[\p{L}\p{N}]/u.test(value) ||
  QUALIFIERS.nothing.includes(plain(value).replace(/^[\s*_([]{1,4}|[\s*_)\].]{1,4}$/g, ""));

function targetOf({ 0: text, groups = {} }: RegExpMatchArray): Target {
  const { label = "", href, id, project, named, bare } = groups;
  const file = markdown.normalizeLinkText(href ?? groups.file ?? "").replace(/#.*/, "");
  const number = named ?? bare ?? /^\W{0,3}(?:adr[-_ #]{0,2})?(\d{1,6})(?!\d|-\d\d-)/i.exec(label)?.[1];
  return {
    text,
    ...(id && { id: id.toLowerCase() }),
    ...(file && { file }),
    ...(number && { number: Number(number) }),
    ...(project && { project }),
    ...(label && !number && { title: label }),
  };
}

/** The links that a line or cell states. `kind` is the meaning of its label, for targets that no phrase introduces. */
export function referencesIn(text: string, kind?: Kind): Reference[] {
  const line = text.slice(0, MAX_TEXT).replaceAll(TARGET, "");
  const matches = Array.from(line.matchAll(TARGETS));
  if (matches.length === 0 && !kind) return [];
  const words = plain(line.replace(TARGETS, TARGET));
  const phrases = linksIn(words);

  const references = Array.from(words.matchAll(new RegExp(TARGET, "g"))).flatMap(({ index: at }, nth): Reference[] => {
    const match = matches[nth];
    const phrase = phrases.findLast(({ start }) => start <= at);
    const meaning = phrase?.meaning ?? kind;
    const before =
      words
        .slice(0, phrase?.start ?? 0)
        .split(/[.;,(。]/)
        .at(-1) ?? "";
    const between = words.slice(phrase?.end ?? 0, at);
    if (!match || !meaning || NOT.test(before)) return [];
    if (match.groups?.bare && !ONLY_A_LIST.test(between)) return [];
    // A target further on in the prose is only mentioned.
    if (phrase && (/[a-z)\ufffc]\. |。/.test(between) || between.split(TARGET).some((gap) => gap.length > 60)))
      return [];
    const partly = PARTLY.test(before + between) || PARTLY_AFTER.test(words.slice(at + 1));
    return [{ kind: (partly && IN_PART[meaning]) || meaning, ...targetOf(match) }];
  });
  if (references.length > 0 || !kind || phrases.length > 0 || isNothing(line)) return references;
  return [{ kind, text: line.trim(), title: line.trim() }];
}
