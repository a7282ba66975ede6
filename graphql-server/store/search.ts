import type { Status } from "../generated.ts";
import type { Store } from "./engine.ts";

/** Conditions that an entry must all meet. The text is folded. */
export interface Criteria {
  author?: string;
  title?: string;
  decision?: string;
  factSheets?: string;
  status?: Status;
}

/** An entry's place in the order of lists. */
export interface Position {
  created: string;
  seq: number;
}

function matching({ db, engine }: Store, { author, title, decision, factSheets, status }: Criteria) {
  let query = db.selectFrom("entries");
  const candidates = engine.mayContain([author, title, decision, factSheets].filter((term) => term !== undefined));
  if (candidates) query = query.where(candidates);
  if (status) query = query.where("status", "=", status);
  if (author) query = query.where(engine.contains("foldedAuthor", author));
  if (title) query = query.where(engine.contains("foldedTitle", title));

  const hasRow = (table: "texts" | "factSheets", column: string, term: string) =>
    query.where(({ exists, selectFrom }) =>
      exists(
        selectFrom(table).select("entry").whereRef("entry", "=", "entries.seq").where(engine.contains(column, term)),
      ),
    );
  if (factSheets) query = hasRow("factSheets", "key", factSheets);
  if (decision) query = hasRow("texts", "foldedDecision", decision);
  return query;
}

/** The newest matches behind `after`, without their text. */
export function newestMatches(store: Store, criteria: Criteria, limit: number, after?: Position) {
  let query = matching(store, criteria);
  if (after) query = query.where((eb) => eb(eb.refTuple("created", "seq"), "<", eb.tuple(after.created, after.seq)));
  return query.select(["seq", "size"]).orderBy("created", "desc").orderBy("seq", "desc").limit(limit).execute();
}

export async function countMatches(store: Store, criteria: Criteria): Promise<number> {
  const { count } = await matching(store, criteria)
    .select(({ fn }) => fn.countAll().as("count"))
    .executeTakeFirstOrThrow();
  return Number(count);
}
