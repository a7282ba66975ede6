import type { ColumnDefinitionBuilder } from "kysely";
import type { Store } from "./engine.ts";

export type Migration = (store: Store) => Promise<void>;

const required = (column: ColumnDefinitionBuilder) => column.notNull();
const ofEntry = (column: ColumnDefinitionBuilder) => column.notNull().references("entries.seq").onDelete("cascade");

async function format1({ db, engine }: Store) {
  const { schema } = db;
  const statements = [
    schema.createTable("adlFormat").addColumn("version", "integer", required),
    db.insertInto("adlFormat").values({ version: 0 }),

    schema
      .createTable("entries")
      .addColumn("seq", ...engine.serialKey)
      .addColumn("id", "text", (column) => column.notNull().unique())
      .addColumn("created", "text", required)
      .addColumn("lastEdited", "text", required)
      .addColumn("status", "text", required)
      .addColumn("size", "integer", required)
      .addColumn("foldedAuthor", "text", required)
      .addColumn("foldedTitle", "text", required)
      .addColumn("author", "text", required)
      .addColumn("title", "text", required)
      .addColumn("factSheets", "text", required)
      .addColumn("inputHash", "text", required),
    schema.createIndex("entriesByAge").on("entries").columns(["created", "seq"]),

    schema
      .createTable("texts")
      .addColumn("entry", "integer", (column) => ofEntry(column).primaryKey())
      .addColumn("foldedDecision", "text", required)
      .addColumn("decision", "text", required),

    schema
      .createTable("factSheets")
      .addColumn("entry", "integer", ofEntry)
      .addColumn("key", "text", required)
      .addColumn("name", "text", required)
      .addPrimaryKeyConstraint("factSheetsByEntry", ["entry", "key"]),
  ];
  for (const statement of statements) await statement.execute();
  await engine.createSearchIndexes(db);
}

/** A store's format is the number of these that have run on it. One that has been released never changes. */
export const MIGRATIONS: Migration[] = [format1];
