// `npm run bench`: times each feature through each interface, and prints Markdown tables.
import { Command, Option } from "commander";
import { Instance } from "@/lib/testing/instance";
import { startPostgresql, startRedis } from "@/lib/testing/servers";
import { serveBaseline } from "./baseline";
import { timeCalls } from "./calls";
import { timeCommands, timeStart } from "./commands";
import { timePages } from "./pages";
import { timeEdge, timeRouteHandler } from "./redirects";
import { timeMs } from "./report";
import { soak } from "./soak";
import { prepareTraffic, type Traffic } from "./traffic";

type Suite = (app: Instance, traffic: Traffic) => Promise<void>;

/** In order: those that read come before those that add to the data. */
const SUITES = {
  start: timeStart,
  pages: timePages,
  rest: timeCalls,
  commands: timeCommands,
  edge: timeEdge,
  handler: timeRouteHandler,
  soak,
} satisfies Record<string, Suite>;

const SIZES = { usual: { links: 10_000, clicks: 1_000_000 }, large: { links: 100_000, clicks: 10_000_000 } };
const DATABASES = ["sqlite", "postgresql"];

type Options = { suite: string[]; size: (keyof typeof SIZES)[]; database: string[] };

const choice = (flags: string, all: string[], usual = all): Option => new Option(flags).choices(all).default(usual);
const program = new Command("bench")
  .addOption(
    choice(
      "--suite <names...>",
      Object.keys(SUITES),
      Object.keys(SUITES).filter((name) => name !== "soak"),
    ),
  )
  .addOption(choice("--size <names...>", Object.keys(SIZES)))
  .addOption(choice("--database <names...>", DATABASES))
  .action(async ({ suite, size, database }: Options) => {
    for (const kind of database) for (const name of size) await run(kind, SIZES[name], suite);
  });
program.command("baseline <port> [key]", { hidden: true }).action(serveBaseline);
await program.parseAsync();

/** PostgreSQL is timed as it is used, with Redis beside it. Neither server's own CPU time is counted. */
async function run(database: string, { links, clicks }: typeof SIZES.usual, suites: string[]): Promise<void> {
  const servers = database === "postgresql" ? await Promise.all([startPostgresql(), startRedis()]) : [];
  const app = await Instance.prepare({ DATABASE_URL: servers[0]?.url, REDIS_URL: servers[1]?.url });
  try {
    const seedMs = await timeMs(() => app.cli("seed", "--links", `${links}`, "--clicks", `${clicks}`, "--days", "365"));
    console.log(`\n## ${database}: ${links} links and ${clicks} clicks, seeded in ${Math.round(seedMs / 1000)} s`);
    await app.start();
    const traffic = await prepareTraffic(app, links);
    for (const [name, suite] of Object.entries<Suite>(SUITES)) if (suites.includes(name)) await suite(app, traffic);
  } finally {
    await app.dispose();
    await Promise.all(servers.map((server) => server.dispose()));
  }
}
