import { Download } from "lucide-react";
import Image from "next/image";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Dialog, type DialogProps } from "@/components/ui/dialog";
import type { LinkView } from "@/lib/links/link-schema";
import { shortName } from "./words";

type QrDialogProps = { link: LinkView } & Pick<DialogProps, "open" | "onOpenChange">;

export function QrDialog({ link, ...dialog }: QrDialogProps): ReactNode {
  const source = `/api/v1/links/${link.id}/qr`;
  return (
    <Dialog size="sm" title="QR code" description={shortName(link)} {...dialog}>
      <Image
        src={source}
        alt={`QR code for ${shortName(link)}`}
        width={256}
        height={256}
        className="mx-auto rounded-xl border"
      />
      <div className="mt-5 flex justify-center gap-2">
        {["svg", "png"].map((format) => (
          <ButtonLink key={format} href={`${source}?format=${format}`} download>
            <Download />
            <span className="max-sm:sr-only">Download</span> {format.toUpperCase()}
          </ButtonLink>
        ))}
      </div>
    </Dialog>
  );
}
