"use client";

import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { perform } from "@/app/admin/perform";
import { Button } from "@/components/ui/button";
import { CheckboxField, SelectField, TextField } from "@/components/ui/fields";
import { SecretDialog } from "@/components/ui/secret-dialog";
import { KEY_DEFAULTS } from "@/lib/accounts/limits";
import { rolesWithin } from "@/lib/accounts/roles";
import type { Role } from "@/lib/base/vocabulary";
import { RoleField } from "./fields";

const LIFETIMES = [
  { value: "7", label: "In a week" },
  { value: "90", label: "In 90 days" },
  { value: "365", label: "In a year" },
  { value: "", label: "Never" },
];

function inDays(days: string): string | undefined {
  return days ? new Date(Date.now() + Number(days) * 86_400_000).toISOString() : undefined;
}

export function NewKey({ role }: { role: Role }): ReactNode {
  const isAdmin = role === "admin";
  return (
    <SecretDialog
      trigger={
        <Button variant="primary">
          <Plus />
          New key
        </Button>
      }
      title="New API key"
      defaults={{ name: "", role, days: "90", serviceAccount: false, ...KEY_DEFAULTS }}
      submit={({ days, ...fields }) => perform("createKey", { ...fields, expiresAt: inDays(days) })}
      submitLabel="Create key"
      secretIn={({ key }) => key}
      advice="Send it with each call, as “Authorization: Bearer KEY”."
    >
      <TextField name="name" label="Name" placeholder="What will use it" />
      <RoleField roles={rolesWithin(role)} />
      <SelectField name="days" label="Expires" options={LIFETIMES} />
      {isAdmin && (
        <>
          <div className="grid grid-cols-2 gap-4">
            <TextField name="points" label="Points a minute" type="number" />
            <TextField name="inFlight" label="Calls in flight" type="number" />
          </div>
          <CheckboxField
            name="serviceAccount"
            label="Give it an account of its own"
            hint="It then owns the links that it makes, and goes on working if you leave."
          />
        </>
      )}
    </SecretDialog>
  );
}
