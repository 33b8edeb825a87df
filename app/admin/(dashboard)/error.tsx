"use client";

import type { ErrorInfo } from "next/error";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Failure } from "@/components/ui/failure";
import { PageHeader } from "@/components/ui/page-header";

export default function ErrorPage({ retry }: ErrorInfo): ReactNode {
  return (
    <>
      <PageHeader title="Something went wrong" />
      <Card>
        <Failure retry={retry} />
      </Card>
    </>
  );
}
