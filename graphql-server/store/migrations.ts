import type { ColumnDefinitionBuilder } from "kysely";
import type { Store } from "./engine.ts";

export type Migration = (store: Store) => Promise<void>;

const required = (column: ColumnDefinitionBuilder) => column.notNull();
const ofEntry = (column: ColumnDefinitionBuilder) => column.notNull().references("entries.seq").onDelete("cascade");

async function format1({ db, engine }: Store) {
  const { schema } = db;
  const text = engine.textType;
  const statements = [
    schema.createTable("adlFormat").addColumn("version", "integer", required),
    db.insertInto("adlFormat").values({ version: 0 }),

    schema
      .createTable("entries")
      .addColumn("seq", ...engine.serialKey)
      .addColumn("id", text, (column) => column.notNull().unique())
      .addColumn("created", text, required)
      .addColumn("lastEdited", text, required)
      .addColumn("status", text, required)
      .addColumn("standing", text, required)
      .addColumn("project", text)
      .addColumn("projectKey", text, required)
      .addColumn("number", "integer", required)
      .addColumn("revision", "integer", required)
      .addColumn("editedSinceApproval", "integer", required)
      .addColumn("size", "integer", required)
      .addColumn("foldedAuthor", text, required)
      .addColumn("foldedTitle", text, required)
      .addColumn("author", text, required)
      .addColumn("title", text, required)
      .addColumn("factSheets", text, required)
      .addColumn("source", text)
      .addColumn("inputHash", text, required),
    schema.createIndex("entriesByAge").on("entries").columns(["created", "seq"]),
    schema.createIndex("entriesByProjectAndAge").on("entries").columns(["projectKey", "created", "seq"]),
    schema.createIndex("entriesByRef").on("entries").columns(["projectKey", "number"]),

    schema
      .createTable("texts")
      .addColumn("entry", "integer", (column) => ofEntry(column).primaryKey())
      .addColumn("decision", text, required),

    schema
      .createTable("foldedTexts")
      .addColumn("entry", "integer", (column) => ofEntry(column).primaryKey())
      .addColumn("foldedDecision", text, required),

    schema
      .createTable("factSheets")
      .addColumn("entry", "integer", ofEntry)
      .addColumn("key", text, required)
      .addColumn("name", text, required)
      .addPrimaryKeyConstraint("factSheetsByEntry", ["entry", "key"]),
    schema.createIndex("factSheetsByKey").on("factSheets").columns(["key", "entry"]),

    schema
      .createTable("counters")
      .addColumn("projectKey", text, (column) => column.primaryKey())
      .addColumn("last", "integer", required),

    schema
      .createTable("links")
      .addColumn("source", "integer", ofEntry)
      .addColumn("kind", text, required)
      .addColumn("target", "integer", ofEntry)
      .addPrimaryKeyConstraint("linksBySource", ["source", "kind", "target"]),
    schema.createIndex("linksByTarget").on("links").column("target"),

    schema
      .createTable("revisions")
      .addColumn("entry", "integer", ofEntry)
      .addColumn("revision", "integer", required)
      .addColumn("at", text, required)
      .addColumn("editor", text)
      .addColumn("token", text)
      .addColumn("reason", text)
      .addColumn("size", "integer", required)
      .addColumn("changes", text, required)
      .addColumn("previous", text, required)
      .addPrimaryKeyConstraint("revisionsByEntry", ["entry", "revision"]),

    schema
      .createTable("imports")
      .addColumn("key", text, (column) => column.primaryKey())
      .addColumn("entry", "integer", ofEntry)
      .addColumn("origin", text, required)
      .addColumn("fileHash", text, required)
      .addColumn("checksum", text, required)
      .addColumn("standing", text)
      .addColumn("links", text, required)
      .addColumn("original", text),
    schema.createIndex("importsByEntry").on("imports").column("entry"),

    schema
      .createTable("tokens")
      .addColumn("hash", text, (column) => column.primaryKey())
      .addColumn("name", text, required)
      .addColumn("role", text, required)
      .addColumn("created", text, required)
      .addColumn("revoked", text),
  ];
  for (const statement of statements) await statement.execute();
  await engine.createSearchIndexes(db);
}

/** A store's format is the number of these that have run on it. One that has been released never changes. */
export const MIGRATIONS: Migration[] = [format1];
