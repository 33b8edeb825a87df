"use client";

import type { ReactNode } from "react";
import { useForm } from "react-hook-form";
import { redeemLink } from "@/app/admin/redeem-link";
import { TextField } from "@/components/ui/fields";
import { Form, SubmitButton } from "@/components/ui/form";
import type { Result } from "@/components/ui/result";
import type { OneTimeLink } from "@/lib/accounts/redeem";
import type { NewPerson } from "@/lib/accounts/schemas";
import { callAuth, enterDashboard } from "./auth-client";
import { NewPasswordField } from "./fields";

export function RedeemForm({ link, email }: { link: OneTimeLink; email: string | undefined }): ReactNode {
  const resetting = link.purpose === "reset";
  const form = useForm({ defaultValues: { name: "", email: email ?? "", password: "" } });

  async function submit(person: NewPerson): Promise<Result<unknown>> {
    const result = await redeemLink(link, person);
    // Someone with a second factor gets no session from this, and so arrives at the sign-in page.
    return result.ok ? callAuth("/sign-in/email", { email: person.email.trim(), password: person.password }) : result;
  }

  return (
    <Form form={form} submit={submit} onSuccess={() => enterDashboard()}>
      {!resetting && <TextField name="name" label="Name" autoComplete="name" autoFocus />}
      <TextField name="email" label="Email" type="email" autoComplete="username" disabled={email !== undefined} />
      <NewPasswordField name="password" label="Password" />
      <SubmitButton>{resetting ? "Change password" : "Create account"}</SubmitButton>
    </Form>
  );
}
