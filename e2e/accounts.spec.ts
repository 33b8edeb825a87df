import { startLocalAgent } from "@/lib/agents/local-agent";
import { totpCode } from "@/lib/testing/totp";
import { ADMIN, expect, test } from "./support/fixtures";
import { acceptInvitation, PASSWORD, signIn, signOut } from "./support/people";

const secretIn = (page) => page.getByRole("dialog").locator("pre").innerText();

test("someone joins by an invitation that works once, and is later removed", async ({ app, admin, browser }) => {
  await admin.goto("/admin/settings/people");
  await admin.getByRole("button", { name: "Invite" }).click();
  await admin.getByLabel("Email").fill("ana@example.com");
  await admin.getByLabel("Role").selectOption("analyst");
  await admin.getByRole("button", { name: "Create invitation" }).click();
  const link = await secretIn(admin);

  const guest = await browser.newPage({ baseURL: app.url });
  await guest.goto(link);
  await guest.getByLabel("Name").fill("Ana");
  await guest.getByLabel("Password").fill("short");
  await guest.getByRole("button", { name: "Create account" }).click();
  await expect(guest.getByText("Use at least 10 characters.")).toBeVisible();
  await acceptInvitation(guest, link, "Ana");
  await expect(guest.getByRole("button", { name: "Ana Analyst" })).toBeVisible();
  await guest.goto(link);
  await expect(guest.getByRole("heading", { name: "This link does not work" })).toBeVisible();

  await admin.reload();
  await admin.getByRole("button", { name: "Manage Ana" }).click();
  await admin.getByRole("menuitem", { name: "Remove" }).click();
  await admin.getByRole("button", { name: "Remove" }).click();
  await expect(admin.getByText("Ana is removed; 0 links handed on")).toBeVisible();
  await guest.goto("/admin");
  await expect(guest).toHaveURL(/sign-in/);
});

test("a second factor is set up, and then asked for", async ({ admin: page }) => {
  await page.goto("/admin/settings/account");
  await page.getByRole("button", { name: "Turn on" }).click();
  await page.getByRole("dialog").getByLabel("Current password").fill(ADMIN.password);
  await page.getByRole("button", { name: "Continue" }).click();
  const secret = await secretIn(page);
  await page.getByLabel("Code", { exact: true }).fill(totpCode(secret));
  await page.getByRole("button", { name: "Verify" }).click();
  await expect(page.getByText("Each recovery code signs you in once")).toBeVisible();
  const [recoveryCode] = (await secretIn(page)).split("\n");
  await page.getByRole("button", { name: "Done" }).click();
  await expect(page.getByRole("button", { name: "Turn off" })).toBeVisible();

  for (const code of [() => totpCode(secret), () => recoveryCode]) {
    await signOut(page);
    await signIn(page, ADMIN);
    await page.getByLabel("Code").fill("12345");
    await page.getByRole("button", { name: "Verify" }).click();
    await expect(page.getByText("That code is wrong")).toBeVisible();
    expect((await page.request.get("/api/v1/account")).status()).toBe(401);
    await page.getByLabel("Code").fill(code());
    await page.getByRole("button", { name: "Verify" }).click();
    await expect(page).toHaveURL(/\/admin$/);
  }
});

test("a password is reset from the command line, then changed, and a session is ended", async ({
  app,
  admin: page,
  browser,
}) => {
  await page.goto(await app.cli("person", "reset", ADMIN.email));
  await page.getByLabel("Password").fill("a temporary one");
  await page.getByRole("button", { name: "Change password" }).click();
  await expect(page).toHaveURL(/\/admin$/);
  await page.goto("/admin/settings/account");
  await page.getByLabel("Current password").fill("a temporary one");
  await page.getByLabel("New password").fill(PASSWORD);
  await page.getByRole("button", { name: "Change password" }).click();
  await expect(page.getByText("Password changed")).toBeVisible();

  const other = await browser.newPage({ baseURL: app.url });
  await signIn(other, { email: ADMIN.email, password: PASSWORD });
  await expect(other).toHaveURL(/\/admin$/);
  await page.reload();
  await page.getByRole("button", { name: "End", exact: true }).click();
  await expect(page.getByText("Session ended")).toBeVisible();
  await other.reload();
  await expect(other).toHaveURL(/sign-in/);

  await other.goto("/admin/clicks?tier=claimed");
  await other.getByLabel("Email").fill(ADMIN.email);
  await other.getByLabel("Password").fill(PASSWORD);
  await other.getByRole("button", { name: "Sign in" }).click();
  await expect(other).toHaveURL("/admin/clicks?tier=claimed");
});

test("a key is shown once, works, and is revoked", async ({ app, admin: page }) => {
  await page.goto("/admin/settings/keys");
  await page.getByRole("button", { name: "New key" }).click();
  await page.getByLabel("Name").fill("Reports");
  await page.getByLabel("Role").selectOption("analyst");
  await page.getByRole("button", { name: "Create key" }).click();
  const key = await secretIn(page);
  const call = () => app.send("/api/v1/account", { authorization: `Bearer ${key}` });
  expect(JSON.parse((await call()).text)).toMatchObject({ name: ADMIN.name, role: "analyst" });

  await page.reload();
  expect(await page.content()).not.toContain(key);
  await page
    .getByRole("row", { name: /Reports/ })
    .getByRole("button", { name: "Revoke" })
    .click();
  await page.getByRole("button", { name: "Revoke key" }).click();
  await expect(page.getByText("Key revoked")).toBeVisible();
  expect((await call()).status).toBe(401);
});

test("an owner cannot reach the allowlist by URL, by API or by action", async ({ app, page }) => {
  const [listed, wanted] = [await app.recognise({ name: "Listed agent" }), await startLocalAgent()];
  const { url } = await app.api("POST", "/invitations", { email: "olu@example.com", role: "owner" });
  await acceptInvitation(page, url, "Olu");
  await expect(page.getByRole("navigation", { name: "Main" })).not.toContainText("Agents");
  for (const address of ["/admin/agents", `/admin/agents/${listed.id}`, "/admin/security/audit"]) {
    const response = await page.goto(address);
    expect(response.status()).toBe(404);
    expect(await response.text()).not.toContain(listed.origin);
  }
  const fields = { url: wanted.origin, name: "Wanted" };
  expect((await page.request.post("/api/v1/agents", { data: fields, headers: { origin: app.url } })).status()).toBe(
    403,
  );

  // The owner's own form calls the one server action. Here it is given another operation's name.
  await page.goto("/admin/settings/keys");
  await page.route("**/admin/settings/keys", (route) =>
    route.continue(route.request().method() === "POST" ? { postData: JSON.stringify(["addAgent", fields]) } : {}),
  );
  await page.getByRole("button", { name: "New key" }).click();
  await page.getByRole("button", { name: "Create key" }).click();
  await expect(page.getByText("This needs the security or admin role; yours is owner.")).toBeVisible();
  expect((await app.api("GET", "/agents")).items).toHaveLength(1);
  expect(wanted.fetched).toEqual([]);
});
