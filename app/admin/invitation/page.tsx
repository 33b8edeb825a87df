import type { ReactNode } from "react";
import { type LinkPageProps, RedeemPage } from "../redeem-page";

export const metadata = { title: "Join your team" };

export default function InvitationPage({ searchParams }: LinkPageProps): ReactNode {
  const describe = (role: string): string => `You are invited to this Signpost with the ${role} role.`;
  return <RedeemPage purpose="invitation" title={metadata.title} describe={describe} searchParams={searchParams} />;
}
