import { expressionBuilder, type SqlBool, sql } from "kysely";
import type { Standing, Status } from "../generated.ts";
import type { Store } from "./engine.ts";
import type { Tables } from "./tables.ts";
import { stems } from "./words.ts";

/** Conditions that an entry must all meet. The text is folded. */
export interface Criteria {
  author?: string;
  title?: string;
  decision?: string;
  factSheets?: string;
  /** Substrings that may each be in any of those four. */
  words?: string[];
  /** It supersedes or amends another entry, or the other way round. */
  linked?: true;
  status?: Status;
  standing?: Standing;
  /** Any standing but Current. */
  retired?: true;
  project?: string;
  /** A whole fact sheet name. */
  carries?: string;
  /** The same, on an entry in force. */
  governs?: string;
  /** A name that is in its title or text, but is not one of its fact sheets. */
  onlyMentions?: string;
  editedSince?: string;
}

/** An entry's place in the order of lists. */
export interface Position {
  created: string;
  seq: number;
}

/** `toTheEnd` says that every match will be visited, and not only a page of them. */
function conditions({ engine }: Store, criteria: Criteria, { toTheEnd = false } = {}) {
  const {
    author,
    title,
    decision,
    factSheets,
    words = [],
    linked,
    status,
    standing,
    retired,
    project,
    carries,
    governs,
    onlyMentions,
    editedSince,
  } = criteria;
  const eb = expressionBuilder<Tables, "entries">();
  const inTable = (table: "foldedTexts" | "factSheets", column: string, term: string) =>
    eb.exists(
      eb.selectFrom(table).select("entry").whereRef("entry", "=", "entries.seq").where(engine.contains(column, term)),
    );
  const carrying = (key: string) => eb("seq", "in", eb.selectFrom("factSheets").select("entry").where("key", "=", key));

  const ends = (end: "source" | "target") =>
    eb.selectFrom("links").select(`links.${end}`).where("kind", "!=", "relatesTo");

  // "Rapid" does not mention API.
  const asWord = (name: string) => {
    const [only, ...more] = stems(name);
    return only && more.length === 0
      ? sql<SqlBool>`entries.seq in (select entry from ${engine.ranking([only])} as mentions)`
      : undefined;
  };

  const narrowing = [
    carries && carrying(carries),
    governs && eb.and({ status: "Approved", standing: "Current" }).and(carrying(governs)),
    engine.mayContain?.(
      [author, title, decision, factSheets, onlyMentions, ...words].filter((term) => term !== undefined),
    ),
    linked && eb.or([eb("seq", "in", ends("source")), eb("seq", "in", ends("target"))]),
    status && eb("status", "=", status),
    standing && eb("standing", "=", standing),
    retired && eb("standing", "!=", "Current"),
    project && eb("projectKey", "=", project),
    editedSince && eb("lastEdited", ">=", editedSince),
    author && engine.contains("foldedAuthor", author),
    title && engine.contains("foldedTitle", title),
    factSheets && inTable("factSheets", "key", factSheets),
    onlyMentions && asWord(onlyMentions),
    onlyMentions && eb.not(carrying(onlyMentions)),
  ];
  function inText(term: string) {
    const [surely, read] = [toTheEnd && engine.surelyContains?.(term), inTable("foldedTexts", "foldedDecision", term)];
    return surely ? eb.or([surely, read]) : read;
  }
  const inTitle = (term: string) => engine.contains("foldedTitle", term);
  const readingText = [
    decision && inText(decision),
    onlyMentions && eb.or([inTitle(onlyMentions), inText(onlyMentions)]),
    ...words.map((word) =>
      eb.or([inTitle(word), engine.contains("foldedAuthor", word), inText(word), inTable("factSheets", "key", word)]),
    ),
  ];
  const all = (list: typeof narrowing) => list.filter((condition) => typeof condition === "object");
  return { narrowing: all(narrowing), readingText: all(readingText) };
}

const mayScan = ({ author, title, decision, factSheets, words, onlyMentions }: Criteria) =>
  Boolean(author || title || decision || factSheets || words || onlyMentions);

const readerFor = ({ db, engine }: Store, scans: boolean) => (scans && engine.scanner) || db;

function matching(store: Store, criteria: Criteria, scans = mayScan(criteria)) {
  const { narrowing, readingText } = conditions(store, criteria, { toTheEnd: true });
  return readerFor(store, scans)
    .selectFrom("entries")
    .where((eb) => eb.and([...narrowing, ...readingText]));
}

/** The matches that fit the sought stems best, without their text. */
export async function bestMatches(store: Store, criteria: Criteria, sought: string[], limit: number) {
  if (sought.length === 0) return [];
  return matching(store, criteria, true)
    .innerJoin(store.engine.ranking(sought).as("ranking"), "ranking.entry", "entries.seq")
    .select(["seq", "size"])
    .orderBy("score", "desc")
    .orderBy("seq", "desc")
    .limit(limit)
    .execute();
}

/** The newest matches behind `after`, without their text. */
export function newestMatches(store: Store, criteria: Criteria, limit: number, after?: Position) {
  const { narrowing, readingText } = conditions(store, criteria);
  const db = readerFor(store, mayScan(criteria));
  let query = db
    .selectFrom("entries")
    .where((eb) => eb.and(narrowing))
    .orderBy("created", "desc")
    .orderBy("seq", "desc");
  if (after) query = query.where((eb) => eb(eb.refTuple("created", "seq"), "<", eb.tuple(after.created, after.seq)));
  if (readingText.length === 0) return query.select(["seq", "size"]).limit(limit).execute();

  // Where an index only names candidates, they are sorted first, so that texts are read only until the page is full.
  const candidates = query.select(["seq", "size", "created", "foldedTitle", "foldedAuthor"]);
  return db
    .selectFrom(
      (store.engine.mayContain ? candidates.limit(Number.MAX_SAFE_INTEGER) : candidates.clearOrderBy()).as("entries"),
    )
    .select(["seq", "size"])
    .where((eb) => eb.and(readingText))
    .orderBy("created", "desc")
    .orderBy("seq", "desc")
    .limit(limit)
    .execute();
}

export async function countMatches(store: Store, criteria: Criteria): Promise<number> {
  const { count } = await matching(store, criteria)
    .select(({ fn }) => fn.countAll().as("count"))
    .executeTakeFirstOrThrow();
  return Number(count);
}

/** Entries in the order of storing, each with the length of its text and history. */
export function storedAfter(store: Store, criteria: Criteria, seq: number, limit: number) {
  const history = sql<number>`(select cast(coalesce(sum(size), 0) as integer) from revisions where entry = entries.seq)`;
  return matching(store, criteria)
    .select(["seq", sql<number>`size + ${history}`.as("size")])
    .where("seq", ">", seq)
    .orderBy("seq")
    .limit(limit)
    .execute();
}
