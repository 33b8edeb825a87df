import { hash } from "node:crypto";
import { plainHost } from "@/lib/policy/form";
import type { Ruling } from "@/lib/policy/ruling";
import { ICONS } from "./icons";
import { NOTICES, type NoticeName } from "./notices";
import { SOLVER } from "./solver";
import { STYLE } from "./style";

const source = (text: string): string => `'sha256-${hash("sha256", text, "base64")}'`;

export const PAGE_HEADERS = {
  // No form-action: browsers apply it to the redirect that follows, and naming the destination would show it.
  "content-security-policy":
    `default-src 'none'; style-src ${source(STYLE)}; script-src ${source(SOLVER)}; ` +
    "base-uri 'none'; frame-ancestors 'none'",
  "referrer-policy": "no-referrer",
};

/** A whole page. Of the request, only a plain referring host is ever written into it. */
export function renderPage(name: NoticeName, ruling: Ruling | undefined): string {
  // Solving again unasked could loop for ever, say where the address changes with each request.
  const failedCheck = name === "challenged" && ruling?.submitted;
  const { icon, title, text } = failedCheck ? FAILED_CHECK : NOTICES[name];
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${STYLE}</style>
<main>
<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[icon]}"/></svg>
<h1>${title}</h1>
<p>${text}</p>
${failedCheck ? form(ruling, button("Try again")) : controls(name, ruling)}
</main>
</html>`;
}

const FAILED_CHECK = {
  icon: "shield",
  title: "The check did not go through",
  text: "It may have taken too long, or your connection changed.",
} as const;

function controls(name: NoticeName, ruling: Ruling | undefined): string {
  switch (name) {
    case "challenged":
      return `${form(ruling, challengeFields(ruling))}\n<script type="module">${SOLVER}</script>`;
    case "password-required":
    case "wrong-password":
      return form(ruling, passwordFields(name === "wrong-password"));
    case "preview":
      // A browser may show the page that it prefetched in place of following the link.
      return form(ruling, button("Open the link"));
    case "throttled":
    case "unavailable":
      return form(ruling, button("Try again"));
    case "root":
      return '<a class="button" href="/admin">Open the dashboard</a>';
    default:
      return "";
  }
}

/** With no action, it posts to the link itself, query and all. */
function form(ruling: Ruling | undefined, fields: string): string {
  return `<form method="post">
<input type="hidden" name="referrer" value="${plainHost(ruling?.referrer ?? "")}">
${fields}
</form>`;
}

function button(label: string): string {
  return `<button class="button">${label}</button>`;
}

/** A challenge holds only numbers, hex and base64url, so it needs no escaping. */
function challengeFields(ruling: Ruling | undefined): string {
  return `<input type="hidden" name="altcha" data-challenge='${JSON.stringify(ruling?.challenge)}'>
<progress aria-label="Checking"></progress>
<p role="alert"><noscript>Turn on JavaScript to continue.</noscript></p>`;
}

function passwordFields(wrong: boolean): string {
  return `<label for="password">Password</label>
<input id="password" name="password" type="password" autocomplete="off" required autofocus${wrong ? ' aria-invalid="true" aria-describedby="error"' : ""}>
${wrong ? '<p id="error" class="error" role="alert">That is not the password.</p>' : ""}
${button("Continue")}`;
}
