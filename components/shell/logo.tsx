import Image from "next/image";
import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <span className="flex items-center gap-2.5 font-semibold text-base tracking-tight">
      <Image src="/admin/icon.svg" alt="" width={26} height={26} loading="eager" />
      Signpost
    </span>
  );
}
