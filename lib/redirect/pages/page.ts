import { hash } from "node:crypto";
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

/** A whole page. Forms have no action and links no path, so that no text of the request is ever written into it. */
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
${failedCheck ? button("", "Try again") : controls(name, ruling)}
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
      return challengeForm(JSON.stringify(ruling?.challenge));
    case "password-required":
    case "wrong-password":
      return passwordForm(name === "wrong-password");
    case "preview":
      // A browser may show the page that it prefetched in place of following the link.
      return button("", "Open the link");
    case "throttled":
    case "unavailable":
      return button("", "Try again");
    case "root":
      return button("/admin", "Open the dashboard");
    default:
      return "";
  }
}

function button(href: string, label: string): string {
  return `<a class="button" href="${href}">${label}</a>`;
}

/** A challenge holds only numbers, hex and base64url, so it needs no escaping. */
function challengeForm(challenge: string): string {
  return `<form method="post" data-challenge='${challenge}'>
<input type="hidden" name="altcha">
<progress aria-label="Checking"></progress>
<p role="alert"><noscript>Turn on JavaScript to continue.</noscript></p>
</form>
<script type="module">${SOLVER}</script>`;
}

function passwordForm(wrong: boolean): string {
  return `<form method="post">
<label for="password">Password</label>
<input id="password" name="password" type="password" autocomplete="off" required autofocus${wrong ? ' aria-invalid="true" aria-describedby="error"' : ""}>
${wrong ? '<p id="error" class="error" role="alert">That is not the password.</p>' : ""}
<button class="button">Continue</button>
</form>`;
}
