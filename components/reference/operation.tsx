import type { OpenAPI } from "@orpc/openapi";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Disclosure } from "@/components/ui/disclosure";
import { describeField, type FieldRow, fieldsOf } from "./fields-of";

export type DescribedOperation = OpenAPI.OperationObject & { method: string; path: string; "x-roles": string[] };

type Body = { content?: Record<string, { schema?: OpenAPI.SchemaObject }> } | undefined;

export function Operation({ operation }: { operation: DescribedOperation }): ReactNode {
  const { method, path, summary, description, parameters = [], requestBody, responses = {} } = operation;
  const inUrl = (parameters as OpenAPI.ParameterObject[]).map(({ name, schema, required }) =>
    describeField(name, schema as OpenAPI.SchemaObject, required),
  );
  const [status, answer] = Object.entries(responses)[0] ?? [];
  const title = (
    <span className="flex min-w-0 flex-wrap items-center gap-x-3 gap-y-0.5">
      <Badge
        tone={method === "get" ? "accent" : method === "delete" ? "danger" : "success"}
        className="w-16 justify-center"
      >
        {method.toUpperCase()}
      </Badge>
      <code className="wrap-anywhere text-[13px]">{path}</code>
      <span className="font-normal text-muted">{summary}</span>
    </span>
  );
  return (
    <Disclosure title={title}>
      <p>
        {description} <span className="text-muted">Roles: {operation["x-roles"].join(", ")}.</span>
      </p>
      {inUrl.length > 0 && <Fields title="Path and query" rows={inUrl} />}
      {requestBody && <BodyFields title="Body" body={requestBody as Body} />}
      <BodyFields title={`Answer ${status}`} body={answer as Body} alwaysPresent />
    </Disclosure>
  );
}

function BodyFields({ title, body, alwaysPresent }: { title: string; body: Body; alwaysPresent?: true }): ReactNode {
  const json = body?.content?.["application/json"];
  if (!json) return <Fields title={`${title}: ${body?.content ? "a file" : "no content"}`} rows={[]} />;
  const rows = fieldsOf(json.schema).map((row) => ({ ...row, required: row.required && !alwaysPresent }));
  return <Fields title={title} rows={rows} />;
}

function Fields({ title, rows }: { title: string; rows: FieldRow[] }): ReactNode {
  return (
    <div className="text-[13px]">
      <h3 className="font-medium">{title}</h3>
      <dl className="wrap-anywhere *:grid *:gap-x-4 *:border-b *:py-1.5 *:last:border-0 sm:*:grid-cols-[16rem_1fr] [&_code]:text-muted [&_dt]:font-mono [&_em]:font-sans [&_em]:text-warning [&_em]:not-italic">
        {rows.map(({ name, type, required, note }) => (
          <div key={name}>
            <dt>
              {name}
              {required && <em> required</em>}
            </dt>
            <dd>
              <code className="block">{type}</code>
              {note}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
