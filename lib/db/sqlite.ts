import path from "node:path";
import { PrismaBetterSqlite3 } from "@prisma/adapter-better-sqlite3";
import type { Driver } from "./database";
import { PrismaClient } from "./generated/client";

const READER_PRAGMAS = "PRAGMA query_only = ON";
// FULL, because ingest deletes a journal segment once its clicks are committed.
const WRITER_PRAGMAS = "PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 67108864; PRAGMA busy_timeout = 0";

export function sqliteFile(dataDir: string): string {
  return path.join(dataDir, "signpost.db");
}

/** Prisma's adapter has one connection, so a statement beside a transaction would join it. Hence two clients. */
export function connectSqlite(dataDir: string): Driver {
  return {
    provider: "sqlite",
    read: connect(dataDir, READER_PRAGMAS),
    writer: connect(dataDir, WRITER_PRAGMAS),
    // The adapter begins deferred. A write that changes nothing takes the lock before anything is read.
    lock: (tx) => tx.$executeRaw`DELETE FROM "Migration" WHERE false`,
  };
}

function connect(dataDir: string, pragmas: string): PrismaClient {
  class Adapter extends PrismaBetterSqlite3 {
    override async connect(): ReturnType<PrismaBetterSqlite3["connect"]> {
      const connection = await super.connect();
      await connection.executeScript(pragmas);
      return connection;
    }
  }
  return new PrismaClient({ adapter: new Adapter({ url: sqliteFile(dataDir), fileMustExist: true }) });
}
