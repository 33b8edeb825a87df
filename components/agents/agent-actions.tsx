"use client";

import { RefreshCw } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useForm } from "react-hook-form";
import { perform } from "@/app/admin/perform";
import { ActionButton } from "@/components/ui/action-button";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { TextField } from "@/components/ui/fields";
import { Form, FormActions, SubmitButton } from "@/components/ui/form";
import type { AgentSettings, AgentView } from "@/lib/agents/schemas";
import { SettingsFields } from "./settings-fields";

export function AgentActions({ id, name }: Pick<AgentView, "id" | "name">): ReactNode {
  const router = useRouter();
  return (
    <>
      <ActionButton action={() => perform("refreshAgent", { id })} success={({ directory }) => directory.summary}>
        <RefreshCw />
        Refresh now
      </ActionButton>
      <Confirm
        trigger={<Button variant="danger">Remove</Button>}
        title={`Remove ${name}?`}
        confirmLabel="Remove agent"
        action={() => perform("removeAgent", { id })}
        success={`${name} was removed`}
        onSuccess={() => router.replace("/admin/agents")}
      >
        Its requests will count as claimed, and open no gates. Its past clicks stay, and its blocked keys stay blocked.
      </Confirm>
    </>
  );
}

export function AgentSettingsForm({
  agent: { id, name, kind, replay, maxAgeSeconds },
}: {
  agent: AgentView;
}): ReactNode {
  const form = useForm<AgentSettings>({ values: { name, kind, replay, maxAgeSeconds } });
  return (
    <Form form={form} submit={(values) => perform("updateAgent", { id, ...values })} success="Saved">
      <TextField name="name" label="Name" />
      <SettingsFields />
      <FormActions>
        <SubmitButton>Save</SubmitButton>
      </FormActions>
    </Form>
  );
}
