import type { Draft, Reading } from "../draft.ts";
import { isNothing, UUID } from "../references.ts";
import { dateOf, datesIn, isDateLine } from "./date.ts";
import { frontMatterOf } from "./front-matter.ts";
import { type Line, linesOf, rendered } from "./lines.ts";
import { linksOf } from "./links.ts";
import { fileNameOf } from "./name.ts";
import { partsOf, statementsOf } from "./outline.ts";
import { remainderOf } from "./remainder.ts";
import { reasonToSkip } from "./skip.ts";
import type { Statement } from "./statement.ts";
import { isOneWord, statusOf } from "./status.ts";
import { titleFrom, titleLinesOf } from "./title.ts";

const ONLY_UUID = new RegExp(`^${UUID.source}$`, "i");
const ONLY_NUMBER = /^(?:[a-z]{1,10}[-_ ]?)?(\d{1,6})$/i;

/** Longer than this, a value is a sentence and not a name. */
const MAX_NAME = 100;

const asTitle = ({ text, source, whole }: Line): Statement => ({ field: "title", values: [text], source, whole });

function namesIn({ values }: Statement, separator: RegExp): string[] {
  return values
    .filter((value) => !/^[[{<](?:list|person|name|author|decider)[^\]]*[\]}>]$/i.test(value))
    .flatMap((value) =>
      rendered(value)
        .replace(/^[[{]|[\]}]$/g, "")
        .split(separator),
    )
    .map((name) => name.trim())
    .filter((name) => !isNothing(name));
}

/** The names in a field, and the statements that say no more than those. */
function listOf(statements: Statement[], separator: RegExp) {
  const lists = statements.map((statement) => ({ statement, names: namesIn(statement, separator) }));
  const short = lists.filter(({ names }) => names.length > 0 && names.every((name) => name.length <= MAX_NAME));
  return {
    names: [...new Set(short.flatMap(({ names }) => names))],
    captured: short.flatMap(({ statement }) => (/\][([]|<a /.test(statement.values.join()) ? [] : statement)),
  };
}

/** Reads one Markdown or text file. `path` is relative, with forward slashes. */
export function readMarkdown(text: string, path: string): Reading {
  if (!text.trim()) return { skipped: "It is empty." };
  if (/^\[[A-Z_ ]+\]$/.test(text.trim())) return { skipped: "It holds only a placeholder." };

  const written = text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
  const bare = written.map((line) => line.trimEnd().replace(/[\u00a0\u202f]/g, " "));
  const matter = frontMatterOf(bare);
  const lines = linesOf(bare.slice(matter.end).join("\n"), matter.end);
  const name = fileNameOf(path);

  // After a heading that is only "ADR-7", the title is in the next.
  const candidates = titleLinesOf(lines);
  const titleLines = candidates.slice(0, candidates[0] && titleFrom(candidates[0].text).text ? 1 : 2);
  const parts = partsOf(lines.filter((line) => !titleLines.includes(line)));
  const headings = titleLines.map(asTitle);
  const found = [...matter.statements, ...statementsOf(parts)];
  const statements = titleLines[0]?.level ? [...headings, ...found] : [...found, ...headings];
  const of = (field: Statement["field"]) => {
    const all = statements.filter((statement) => statement.field === field && statement.values.length > 0);
    return all.some(({ stray }) => !stray) ? all.filter(({ stray }) => !stray) : all;
  };

  const titles = of("title")
    .filter(({ stray }) => !stray)
    .map((statement) => ({ statement, ...titleFrom(statement.values[0] ?? "") }));
  const given = titles.find(({ text }) => text)?.text;
  const title = given ?? (name.words.replace(/^./, (first) => first.toUpperCase()) || path);
  const numbers = [...of("number"), ...of("id")].flatMap(({ values }) => ONLY_NUMBER.exec(values.join())?.[1] ?? []);
  const number = name.number ?? titles.find(({ number }) => number !== undefined)?.number ?? numbers.map(Number)[0];
  const id = matter.statements.find(({ field, values }) => field === "id" && ONLY_UUID.test(values.join()));

  const references = linksOf(statements);
  const { state, warning: stateWarning } = statusOf(statements, references);
  const { date, warning: dateWarning } = dateOf(statements, text, name.date);
  const authors = listOf(of("author"), /[,;、，]/);
  const factSheets = listOf(of("factSheets"), /[,;、，]/);

  const isTheDate = ({ values }: Statement) =>
    values.length === 1 &&
    values.every((value) => isDateLine(value) && !/\d:\d/.test(value)) &&
    datesIn(values).some(({ dayFirst, monthFirst }) => date && (date === dayFirst || date === monthFirst));
  const captured = new Set([
    ...titles.flatMap(({ statement, text, number: own = number }) =>
      (!text || text === title) && own === number && statement.values.length === 1 ? statement : [],
    ),
    ...(stateWarning ? [] : of("status").filter(isOneWord)),
    ...of("date").filter(isTheDate),
    ...authors.captured,
    ...factSheets.captured,
    ...(id ? [id] : []),
  ]);
  const decision = remainderOf(written, statements, captured);

  const draft: Draft = {
    id: id?.values[0]?.toLowerCase(),
    number,
    title,
    decision: decision || title,
    author: authors.names.join(", ") || undefined,
    date,
    state,
    factSheets: factSheets.names.length > 0 ? factSheets.names : undefined,
    references,
    warnings: [
      !given && "The file has no title, so its name is used.",
      stateWarning,
      dateWarning,
      !decision && "The file has no text besides its metadata, so its title is used as the decision.",
    ].flatMap((warning) => warning || []),
  };
  const skipped = reasonToSkip(name, parts, draft);
  return skipped ? { skipped } : { draft };
}
