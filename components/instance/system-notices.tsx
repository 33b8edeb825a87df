import type { ReactNode } from "react";
import { Banner } from "@/components/shell/banner";
import { systemNotices } from "@/lib/instance/system-notices";
import type { Context } from "@/lib/operations/context";
import { may } from "@/lib/operations/permissions";

/** Above every page, for those who can act on it. */
export async function SystemNotices({ context }: { context: Context }): Promise<ReactNode> {
  if (!may(context.actor, systemNotices.definition.permission)) return null;
  const { items } = await systemNotices(context, {});
  return items.map(({ title, text }) => (
    <Banner key={text} title={title}>
      {text}
    </Banner>
  ));
}
