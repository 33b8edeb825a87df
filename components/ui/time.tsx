"use client";

import { createContext, type ReactNode, use } from "react";
import { formatRelative, formatTime, type TimeStyle } from "./format-time";

const TimeZoneContext = createContext("UTC");

/** Sets the zone of every time and chart inside it. */
export function InTimeZone({ timeZone, children }: { timeZone: string; children: ReactNode }): ReactNode {
  return <TimeZoneContext value={timeZone}>{children}</TimeZoneContext>;
}

export function useTimeZone(): string {
  return use(TimeZoneContext);
}

type TimeProps = { value: string | number | Date; relative?: boolean; format?: TimeStyle };

export function Time({ value, relative, format = "minute" }: TimeProps): ReactNode {
  const timeZone = useTimeZone();
  const time = new Date(value);
  return (
    // The clock moves on between server and browser, and their date libraries punctuate differently.
    <time
      suppressHydrationWarning
      dateTime={time.toISOString()}
      title={formatTime(time, "full", timeZone)}
      className="whitespace-nowrap tabular-nums"
    >
      {relative ? formatRelative(time.getTime(), Date.now()) : formatTime(time, format, timeZone)}
    </time>
  );
}
