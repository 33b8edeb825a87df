/** One look for tabs that switch a panel and tabs that are links. */
export const TAB_LIST = "flex gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)] [scrollbar-width:none]";

export const TAB =
  "whitespace-nowrap border-transparent border-b-2 py-2.5 font-medium text-muted -outline-offset-2 hover:text-ink data-active:border-ink data-active:text-ink";
