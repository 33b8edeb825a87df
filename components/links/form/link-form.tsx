"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useForm } from "react-hook-form";
import { perform } from "@/app/admin/perform";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { SelectField, SwitchField, TextareaField, TextField } from "@/components/ui/fields";
import { Form, FormActions, SubmitButton } from "@/components/ui/form";
import { useTimeZone } from "@/components/ui/time";
import { toast } from "@/components/ui/toast";
import type { LinkFields, LinkView } from "@/lib/links/link-schema";
import { announceCreated } from "../announce-created";
import { shortName } from "../words";
import { RuleFields, SplitFields } from "./routing-fields";
import { GateFields, LifetimeFields, UtmFields } from "./setting-fields";
import { differences, type LinkValues, toInput, toValues } from "./values";

type LinkFormProps = {
  /** With an id it is edited; without one it is what a new link starts from. */
  link: LinkFields & Pick<LinkView, "domain"> & Partial<LinkView>;
  hosts: string[];
};

export function LinkForm({ link, hosts }: LinkFormProps): ReactNode {
  const router = useRouter();
  const timeZone = useTimeZone();
  const [initial] = useState(() => toValues(link, timeZone));
  const form = useForm({ defaultValues: initial });
  const { id } = link;

  function save(values: LinkValues): ReturnType<typeof perform<"createLink">> {
    const input = toInput(values, timeZone);
    if (id === undefined) return perform("createLink", { ...input, slug: values.slug.trim() || undefined });
    return perform("updateLink", { id, ...differences(toInput(initial, timeZone), input) });
  }

  function finish(saved: LinkView): void {
    if (id === undefined) announceCreated(saved);
    else toast(`Saved ${shortName(saved)}`);
    router.push("/admin/links");
  }

  return (
    <Card className="max-w-3xl">
      <Form form={form} submit={save} onSuccess={finish}>
        <TextField
          name="url"
          label="Destination"
          inputMode="url"
          autoComplete="off"
          placeholder="https://example.com/page"
          autoFocus={!link.url}
        />
        <div className="grid gap-4 sm:grid-cols-[2fr_3fr]">
          <SelectField name="domain" label="Domain" options={hosts.map((host) => ({ value: host, label: host }))} />
          <TextField
            name="slug"
            label="Slug"
            autoComplete="off"
            autoCapitalize="none"
            hint={
              id === undefined
                ? "Any script, and slashes for nesting. Random if left empty."
                : "If you change it, the old short link stops working."
            }
          />
          <TextField name="title" label="Title" autoComplete="off" />
          <TextField name="tags" label="Tags" autoComplete="off" placeholder="print, spring" />
        </div>
        <TextareaField name="notes" label="Notes" rows={2} placeholder="For your team. Visitors never see them." />
        <div className="flex flex-col gap-2">
          <Disclosure title="Campaign (UTM)" open={/[?&]utm_/.test(initial.url)}>
            <UtmFields />
          </Disclosure>
          <Disclosure
            title="Gate and password"
            open={Boolean(initial.access !== "public" || initial.agentUrl || link.hasPassword)}
          >
            <GateFields hasPassword={link.hasPassword ?? false} />
          </Disclosure>
          <Disclosure
            title="Dates and click limit"
            open={Boolean(initial.startsAt || initial.expiresAt || initial.maxClicks)}
          >
            <LifetimeFields clicksSpent={link.clicksSpent ?? 0} />
          </Disclosure>
          <Disclosure title="Rules by device, language and country" open={initial.rules.length > 0}>
            <RuleFields />
          </Disclosure>
          <Disclosure title="Weighted split" open={initial.split.length > 0}>
            <SplitFields />
          </Disclosure>
        </div>
        <SwitchField name="forwardQuery" label="Add the visitor’s query to the destination" />
        <SwitchField name="disabled" label="Disabled: visitors are told that the link is gone" />
        <FormActions>
          <ButtonLink href="/admin/links">Cancel</ButtonLink>
          <SubmitButton>{id === undefined ? "Create link" : "Save changes"}</SubmitButton>
        </FormActions>
      </Form>
    </Card>
  );
}
