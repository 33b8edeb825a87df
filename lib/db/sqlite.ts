import path from "node:path";
import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import type { Driver } from "./database";
import { PrismaClient } from "./generated/client";
import { type Connection, Sqlite } from "./sqlite-library";

const READER_PRAGMAS = "PRAGMA query_only = ON";
// FULL, because ingest deletes a journal segment once its clicks are committed.
const WRITER_PRAGMAS = "PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 67108864; PRAGMA busy_timeout = 0";

export function sqliteFile(dataDir: string): string {
  return path.join(dataDir, "signpost.db");
}

/** Prisma's adapter has one connection, so a statement beside a transaction would join it. Hence two clients. */
export function connectSqlite(dataDir: string): Driver {
  const writing = new Adapter(dataDir, WRITER_PRAGMAS);
  return {
    provider: "sqlite",
    read: new PrismaClient({ adapter: new Adapter(dataDir, READER_PRAGMAS) }),
    writer: new PrismaClient({ adapter: writing }),
    // The adapter begins deferred. A write that changes nothing takes the lock before anything is read.
    lock: (tx) => tx.$executeRaw`DELETE FROM "Migration" WHERE false`,
    // On the transaction's own connection. Through Prisma, as one JSON array, a click costs nearly three times as much.
    inserter:
      () =>
      async (table, columns, rows, onConflict = "") => {
        const names = Object.keys(columns).map((name) => `"${name}"`);
        const values = names.map(() => "?");
        const insert = writing.connection.prepare(`INSERT INTO "${table}" (${names}) VALUES (${values}) ${onConflict}`);
        for (const row of rows) insert.run(...row);
      },
  };
}

/** The adapter's own connections, which must never be collected: see sqlite-library.ts. */
const replaced: Connection[] = [];

/** Prisma's adapter over a connection of ours, since it has no option for one. */
class Adapter extends PrismaBetterSqlite3 {
  /** Set by the first query. */
  connection!: Connection;

  constructor(
    private readonly dataDir: string,
    private readonly pragmas: string,
  ) {
    super({ url: ":memory:" });
  }

  override async connect(): ReturnType<PrismaBetterSqlite3["connect"]> {
    const adapter = await super.connect();
    replaced.push((adapter as unknown as { client: Connection }).client.close());
    const connection = new Sqlite(sqliteFile(this.dataDir), { fileMustExist: true });
    this.connection = connection.defaultSafeIntegers().exec(this.pragmas);
    return Object.assign(adapter, { client: this.connection });
  }
}
