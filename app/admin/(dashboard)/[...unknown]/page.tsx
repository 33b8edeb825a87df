import { notFound } from "next/navigation";

/** Without this page, a mistyped dashboard address would be looked up as a short link. */
export default function UnknownPage(): never {
  notFound();
}
