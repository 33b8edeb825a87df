"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useForm } from "react-hook-form";
import { perform } from "@/app/admin/perform";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Dialog, DialogClose } from "@/components/ui/dialog";
import { TextField } from "@/components/ui/fields";
import { Form, FormActions, SubmitButton } from "@/components/ui/form";
import { keyPage } from "./paths";

const EFFECT =
  "Within a second, requests signed with it count as claimed and open no gates. The agent's other keys keep working. This cannot be undone.";

export function BlockKey({ id, keyid }: { id: number; keyid: string }): ReactNode {
  const router = useRouter();
  return (
    <Confirm
      trigger={
        <Button size="sm" variant="danger">
          Block
        </Button>
      }
      title="Block this key for good?"
      confirmLabel="Block key"
      action={() => perform("blockKey", { id, keyid })}
      success="The key is blocked"
      onSuccess={() => router.push(keyPage(id, keyid))}
    >
      <code className="mb-2 block text-[13px] text-ink">{keyid}</code>
      {EFFECT}
    </Confirm>
  );
}

/** A leaked key may have left the directory already, and could come back. */
export function BlockUnlistedKey({ id }: { id: number }): ReactNode {
  const router = useRouter();
  const form = useForm({ defaultValues: { keyid: "" } });
  return (
    <Dialog trigger={<Button size="sm">Block by keyid</Button>} title="Block a key for good" description={EFFECT}>
      <Form
        form={form}
        submit={({ keyid }) => perform("blockKey", { id, keyid })}
        success="The key is blocked"
        onSuccess={({ keyid }) => router.push(keyPage(id, keyid))}
      >
        <TextField name="keyid" label="Keyid" hint="Its thumbprint or kid. The directory need not list it any more." />
        <FormActions>
          <DialogClose />
          <SubmitButton variant="danger">Block key</SubmitButton>
        </FormActions>
      </Form>
    </Dialog>
  );
}
