"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";
import { IconButton } from "./button";
import { toast } from "./toast";

const CONFIRMATION_MS = 1500;

/** Browsers withhold the clipboard from plain-HTTP pages, so copying can fail. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export function CopyButton({ text, label = "Copy" }: { text: string; label?: string }): ReactNode {
  const [copied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    if (!(await copyText(text))) return toast.error("The browser refused to copy. Select the text and copy it.");
    setCopied(true);
    setTimeout(() => setCopied(false), CONFIRMATION_MS);
  }

  return (
    <IconButton label={copied ? "Copied" : label} aria-live="polite" onClick={copy}>
      {copied ? <Check className="text-success" /> : <Copy className="size-3.5" />}
    </IconButton>
  );
}
