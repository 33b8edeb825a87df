import type { ReactNode } from "react";
import { CopyButton } from "./copy-button";

export function CodeBlock({ text }: { text: string }): ReactNode {
  return (
    <div className="flex max-w-full items-start gap-2 rounded-lg border bg-subtle/50 p-1 pl-3 text-left text-ink">
      <pre className="wrap-anywhere min-w-0 flex-1 whitespace-pre-wrap py-1.5 text-[13px] leading-5">{text}</pre>
      <CopyButton text={text} />
    </div>
  );
}
