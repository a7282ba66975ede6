import { startPostgres } from "../../scripts/postgres.ts";

/** With this in the environment, every test's store is a new PostgreSQL database. */
export default async function setUp() {
  const postgres = await startPostgres();
  process.env.TEST_POSTGRES_URL = postgres.url;
  return postgres.remove;
}
