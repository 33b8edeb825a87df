"use client";

import type { ErrorInfo } from "next/error";
import type { ReactNode } from "react";
import { CenteredPage } from "@/components/shell/centered-page";
import { Failure } from "@/components/ui/failure";

export default function ErrorPage({ retry }: ErrorInfo): ReactNode {
  return (
    <CenteredPage title="The dashboard is unavailable">
      <Failure retry={retry} />
    </CenteredPage>
  );
}
