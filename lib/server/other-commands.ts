import { backupCommands } from "./commands/backup";
import { demoCommand } from "./commands/demo";
import { doctorCommand } from "./commands/doctor";
import { exportCommand } from "./commands/export";
import { keyCommand } from "./commands/key";
import { personCommand } from "./commands/person";
import { rebuildRollupsCommand } from "./commands/rebuild-rollups";
import { seedCommand } from "./commands/seed";
import { signCommand } from "./commands/sign";

/** Every command but `serve`, in the order of the help. */
export const otherCommands = [
  demoCommand,
  exportCommand,
  keyCommand,
  personCommand,
  rebuildRollupsCommand,
  seedCommand,
  signCommand,
  backupCommands,
  doctorCommand,
];
