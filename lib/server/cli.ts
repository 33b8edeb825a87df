import { Command } from "commander";
import { description, version } from "@/package.json";
import { exportCommand } from "./commands/export";
import { keyCommand } from "./commands/key";
import { personCommand } from "./commands/person";
import { rebuildRollupsCommand } from "./commands/rebuild-rollups";
import { seedCommand } from "./commands/seed";
import { serveCommand } from "./commands/serve";
import { signCommand } from "./commands/sign";
import { exitWithError } from "./exit";

const commands = [
  serveCommand,
  signCommand,
  keyCommand,
  personCommand,
  exportCommand,
  rebuildRollupsCommand,
  seedCommand,
];

const program = new Command("signpost")
  .description(description)
  .version(version)
  .showHelpAfterError("(add --help for usage)");
for (const addCommand of commands) addCommand(program);
await program.parseAsync().catch(exitWithError);
