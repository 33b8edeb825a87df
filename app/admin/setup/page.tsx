import type { ReactNode } from "react";
import { type LinkPageProps, RedeemPage } from "../redeem-page";

export const metadata = { title: "Create the first admin" };

export default function SetupPage({ searchParams }: LinkPageProps): ReactNode {
  const describe = (): string => "This link works once. Everyone else joins by your invitation.";
  return <RedeemPage purpose="setup" title={metadata.title} describe={describe} searchParams={searchParams} />;
}
