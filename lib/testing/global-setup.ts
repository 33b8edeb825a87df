import { startPostgresql } from "./servers";

/** With TEST_DATABASE=postgresql, one server serves the whole run, and each test gets a database on it. */
export default async function setup() {
  if (process.env.TEST_DATABASE !== "postgresql") return;
  const server = await startPostgresql();
  process.env.TEST_POSTGRESQL_URL = server.url;
  return server.dispose;
}
