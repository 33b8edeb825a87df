import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { cache, type ReactNode } from "react";
import { Report } from "@/components/analytics/report";
import { AnalyticsScreen } from "@/components/analytics/screen";
import type { SearchParams } from "@/components/analytics/view";
import { CopyButton } from "@/components/ui/copy-button";
import { plural } from "@/components/ui/format";
import { PageHeader } from "@/components/ui/page-header";
import { isAppError } from "@/lib/base/errors";
import type { LinkView } from "@/lib/links/link-schema";
import { getLink } from "@/lib/links/list/list-links";
import { pageContext } from "../../../page-context";

type Props = { params: Promise<{ id: string }>; searchParams: Promise<SearchParams> };

const findLink = cache(async (id: string): Promise<LinkView> => {
  try {
    return await getLink(await pageContext("links:read"), { id });
  } catch (error) {
    if (isAppError(error) && ["not-found", "invalid-input"].includes(error.code)) notFound();
    throw error;
  }
});

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: `/${(await findLink((await params).id)).slug}` };
}

export default async function LinkPage({ params, searchParams }: Props): Promise<ReactNode> {
  const context = await pageContext("clicks:read");
  const link = await findLink((await params).id);
  return (
    <>
      <PageHeader
        back={{ href: "/admin/links", label: "Links" }}
        title={`${link.domain}/${link.slug}`}
        description={<About link={link} />}
        actions={<CopyButton text={link.shortUrl} label="Copy the short link" />}
      />
      <AnalyticsScreen context={context} searchParams={searchParams} link={link} body={Report} />
    </>
  );
}

function About({ link: { title, url, importedClicks } }: { link: LinkView }): ReactNode {
  return (
    <>
      <p className="truncate">
        {title && `${title} · `}
        <a href={url} target="_blank" rel="noreferrer" className="link">
          {url}
        </a>
      </p>
      {importedClicks > 0 && (
        <p>It also has {plural(importedClicks, "imported click")}, counted elsewhere and not shown below.</p>
      )}
    </>
  );
}
