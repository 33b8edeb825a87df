"use client";

import { type ReactNode, useState } from "react";
import { type DefaultValues, type FieldValues, useForm } from "react-hook-form";
import { CodeBlock } from "./code-block";
import { Dialog, DialogClose, type DialogProps } from "./dialog";
import { Form, FormActions, SubmitButton } from "./form";
import { Notice } from "./notice";
import type { Result } from "./result";

type Steps<Values, Data> = {
  defaults: DefaultValues<Values>;
  submit: (values: Values) => Promise<Result<Data>>;
  submitLabel: string;
  secretIn: (data: Data) => string;
  /** What to do with the secret. */
  advice: string;
  children: ReactNode;
};

/** A form whose answer is shown once: a key, a one-time link, recovery codes. */
export function SecretDialog<Values extends FieldValues, Data>({
  trigger,
  open,
  onOpenChange,
  title,
  description,
  ...steps
}: DialogProps & Steps<Values, Data>): ReactNode {
  return (
    <Dialog {...{ trigger, open, onOpenChange, title, description }}>
      <AskThenShow {...steps} />
    </Dialog>
  );
}

function AskThenShow<Values extends FieldValues, Data>(steps: Steps<Values, Data>): ReactNode {
  const form = useForm<Values>({ defaultValues: steps.defaults });
  const [secret, setSecret] = useState<string>();
  if (secret) return <Secret text={secret} advice={steps.advice} />;
  return (
    <Form form={form} submit={steps.submit} onSuccess={(data) => setSecret(steps.secretIn(data))}>
      {steps.children}
      <FormActions>
        <DialogClose />
        <SubmitButton>{steps.submitLabel}</SubmitButton>
      </FormActions>
    </Form>
  );
}

export function Secret({ text, advice }: { text: string; advice: string }): ReactNode {
  return (
    // A dialog that holds a form does not close on a stray click beside it.
    <form className="flex flex-col gap-4">
      <Notice tone="warning" title="Copy this now: it is not shown again">
        {advice}
      </Notice>
      <CodeBlock text={text} />
      <FormActions>
        <DialogClose>Done</DialogClose>
      </FormActions>
    </form>
  );
}
