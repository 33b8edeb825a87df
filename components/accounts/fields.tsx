import type { ReactNode } from "react";
import { TextField } from "@/components/ui/fields";
import { PASSWORD_LENGTH } from "@/lib/accounts/limits";

export function NewPasswordField({ name, label }: { name: string; label: string }): ReactNode {
  const hint = `At least ${PASSWORD_LENGTH.min} characters.`;
  return <TextField name={name} label={label} hint={hint} type="password" autoComplete="new-password" />;
}

export function CodeField({ hint }: { hint: string }): ReactNode {
  return <TextField name="code" label="Code" hint={hint} autoComplete="one-time-code" spellCheck={false} autoFocus />;
}
