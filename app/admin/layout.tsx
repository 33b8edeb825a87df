import "@fontsource-variable/inter";
import "./globals.css";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Providers } from "@/components/shell/providers";
import { readPreferences } from "./preferences";

export const metadata: Metadata = {
  title: { default: "Signpost", template: "%s · Signpost" },
  robots: { index: false },
};

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { theme, timeZone } = await readPreferences();
  return (
    <html lang="en" data-theme={theme}>
      <body>
        <Providers timeZone={timeZone}>{children}</Providers>
      </body>
    </html>
  );
}
