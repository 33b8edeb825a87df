import type { Command } from "commander";
import { showProgress } from "./progress";

export function rebuildRollupsCommand(program: Command): void {
  program
    .command("rebuild-rollups")
    .description("count the stored clicks again; safe while serving")
    .action(async () => {
      const [{ withContext }, { rebuildRollups }] = await Promise.all([
        import("./with-context"),
        import("@/lib/clicks/rollups/rebuild"),
      ]);
      let days = 0;
      await withContext(async ({ db }) => {
        for await (const dayMs of rebuildRollups(db)) {
          days++;
          showProgress(new Date(dayMs).toISOString().slice(0, 10));
        }
      });
      showProgress("");
      console.log(`Rebuilt the rollups of ${days} ${days === 1 ? "day" : "days"}.`);
    });
}
