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

function conditions({ engine }: Store, criteria: Criteria, { readsMany }: { readsMany: boolean }) {
  const { author, title, decision, factSheets, words = [], onlyMentions } = criteria;
  const { linked, status, standing, retired, project, carries, governs, editedSince } = criteria;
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

  const inTitle = (term: string) => engine.contains("foldedTitle", term);
  function inText(term: string) {
    const [surely, read] = [readsMany && engine.surelyContains?.(term), inTable("foldedTexts", "foldedDecision", term)];
    return surely ? eb.or([surely, read]) : read;
  }

  // Those that read a decision's text come last.
  return [
    carries && carrying(carries),
    governs && eb.and({ status: "Approved", standing: "Current" }).and(carrying(governs)),
    linked && eb.or([eb("seq", "in", ends("source")), eb("seq", "in", ends("target"))]),
    status && eb("status", "=", status),
    standing && eb("standing", "=", standing),
    retired && eb("standing", "!=", "Current"),
    project && eb("projectKey", "=", project),
    editedSince && eb("lastEdited", ">=", editedSince),
    author && engine.contains("foldedAuthor", author),
    title && inTitle(title),
    factSheets && inTable("factSheets", "key", factSheets),
    onlyMentions && asWord(onlyMentions),
    onlyMentions && eb.not(carrying(onlyMentions)),
    onlyMentions && eb.or([inTitle(onlyMentions), inText(onlyMentions)]),
    decision && inText(decision),
    ...words.map((word) =>
      eb.or([inTitle(word), engine.contains("foldedAuthor", word), inText(word), inTable("factSheets", "key", word)]),
    ),
  ].filter((condition) => typeof condition === "object");
}

/** The query for all matches. One that may take long goes to the scanner, so that other callers do not wait for it. */
async function matching(store: Store, criteria: Criteria, { onePage = false, ranked = false } = {}) {
  const { author, title, decision, factSheets, onlyMentions, words = [] } = criteria;
  const terms = [author, title, decision, factSheets, onlyMentions, ...words].filter((term) => term !== undefined);
  const candidates = await store.engine.candidates?.(store.db, terms, { onePage });
  const scans = terms.length > 0 && !candidates?.few;
  const all = conditions(store, criteria, { readsMany: scans && !onePage });
  return (((scans || ranked) && store.engine.scanner) || store.db)
    .selectFrom("entries")
    .where((eb) => eb.and(candidates ? [candidates.condition, ...all] : all));
}

/** The matches that fit the sought stems best, without their text. */
export async function bestMatches(store: Store, criteria: Criteria, sought: string[], limit: number) {
  if (sought.length === 0) return [];
  return (await matching(store, criteria, { ranked: true }))
    .innerJoin(store.engine.ranking(sought).as("ranking"), "ranking.entry", "entries.seq")
    .select(["seq", "size"])
    .orderBy("score", "desc")
    .orderBy("seq", "desc")
    .limit(limit)
    .execute();
}

/** The newest matches behind `after`, without their text. */
export async function newestMatches(store: Store, criteria: Criteria, limit: number, after?: Position) {
  let query = await matching(store, criteria, { onePage: true });
  if (after) query = query.where((eb) => eb(eb.refTuple("created", "seq"), "<", eb.tuple(after.created, after.seq)));
  return query.select(["seq", "size"]).orderBy("created", "desc").orderBy("seq", "desc").limit(limit).execute();
}

export async function countMatches(store: Store, criteria: Criteria): Promise<number> {
  const query = await matching(store, criteria);
  return Number((await query.select(({ fn }) => fn.countAll().as("count")).executeTakeFirstOrThrow()).count);
}

/** Entries in the order of storing, each with the length of its text and history. */
export async function storedAfter(store: Store, criteria: Criteria, seq: number, limit: number) {
  const history = sql<number>`(select cast(coalesce(sum(size), 0) as integer) from revisions where entry = entries.seq)`;
  return (await matching(store, criteria))
    .select(["seq", sql<number>`size + ${history}`.as("size")])
    .where("seq", ">", seq)
    .orderBy("seq")
    .limit(limit)
    .execute();
}
