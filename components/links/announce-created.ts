import { copyText } from "@/components/ui/copy-button";
import { toast } from "@/components/ui/toast";
import type { LinkView } from "@/lib/links/link-schema";
import { shortName } from "./words";

export async function announceCreated(link: LinkView): Promise<void> {
  const copied = await copyText(link.shortUrl);
  toast(`${copied ? "Created and copied" : "Created"} ${shortName(link)}`);
}
