import { firstRunLink } from "@/lib/accounts/first-run";
import type { Services } from "@/lib/operations/services";

/** For the person who started the server. It goes to stdout, not the log, because the first-run link is a secret. */
export async function announce(services: Services): Promise<void> {
  const link = await firstRunLink(services);
  console.log(`Signpost is ready at ${services.settings.publicUrl}/admin`);
  if (link) console.log(`Create the first admin with this one-time link:\n\n  ${link}\n`);
}
