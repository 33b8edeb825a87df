import { clsx } from "clsx";
import { ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

// Below 16 px, phones zoom the page when a control takes the focus.
const CONTROL =
  "w-full min-w-0 rounded-lg border border-line-strong bg-surface px-3 text-ink shadow-card -outline-offset-1 placeholder:text-muted/80 disabled:bg-subtle disabled:text-muted aria-invalid:border-danger aria-invalid:outline-danger pointer-coarse:text-base";

export type Option<Value extends string = string> = { value: Value; label: string };

export function Input({ className, ...props }: ComponentProps<"input">): ReactNode {
  return (
    <input
      className={clsx(CONTROL, "h-9 file:mr-3 file:h-full file:cursor-pointer file:font-medium", className)}
      {...props}
    />
  );
}

export function Textarea({ className, ...props }: ComponentProps<"textarea">): ReactNode {
  return <textarea rows={3} className={clsx(CONTROL, "block py-2", className)} {...props} />;
}

export type SelectProps = ComponentProps<"select"> & { options: readonly Option[] };

/** The browser's own select: nothing beats it on a phone, or for a long list. */
export function Select({ options, className, ...props }: SelectProps): ReactNode {
  return (
    <span className={clsx("relative inline-flex max-w-full items-center align-middle", className)}>
      <select
        className={clsx(CONTROL, "field-sizing-content h-9 cursor-pointer appearance-none truncate pr-8")}
        {...props}
      >
        {options.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown className="pointer-events-none absolute right-2.5 text-muted" />
    </span>
  );
}

export function Checkbox({ label, className, ...props }: ComponentProps<"input"> & { label?: ReactNode }): ReactNode {
  return (
    <label className={clsx("flex w-fit cursor-pointer items-start gap-2.5", className)}>
      <input type="checkbox" className="my-0.5 size-4 shrink-0 cursor-pointer accent-verified" {...props} />
      {label}
    </label>
  );
}
