import type { ReactNode } from "react";
import { type LinkPageProps, RedeemPage } from "../redeem-page";

export const metadata = { title: "Choose a new password" };

export default function ResetPage({ searchParams }: LinkPageProps): ReactNode {
  const describe = (): string => "This signs you out everywhere else.";
  return <RedeemPage purpose="reset" title={metadata.title} describe={describe} searchParams={searchParams} />;
}
