import type { OpenAPI } from "@orpc/openapi";

type Schema = OpenAPI.SchemaObject;

export type FieldRow = { name: string; type: string; required: boolean; note: string };

/** The fields of an object or a list of them, nested ones by their dotted paths. */
export function fieldsOf(schema: Schema | undefined, prefix = ""): FieldRow[] {
  if (!schema) return [];
  if (schema.anyOf) return fieldsOf(schema.anyOf[0] as Schema, prefix);
  if (schema.type === "array") return fieldsOf(schema.items as Schema, prefix.replace(/\.$/, "[]."));
  return Object.entries((schema.properties ?? {}) as Record<string, Schema>).flatMap(([name, field]) => [
    describeField(prefix + name, field, schema.required?.includes(name)),
    ...fieldsOf(field, `${prefix}${name}.`),
  ]);
}

export function describeField(name: string, schema: Schema, required = false): FieldRow {
  const byDefault = schema.default === undefined ? "" : `Default: ${JSON.stringify(schema.default)}.`;
  return { name, type: typeOf(schema), required, note: `${schema.description ?? ""} ${byDefault}`.trim() };
}

function typeOf(schema: Schema): string {
  const choices = (schema.anyOf ?? schema.oneOf) as Schema[] | undefined;
  if (choices) return [...new Set(choices.map(typeOf))].join(" | ");
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
  if (schema.type === "array") return `list of ${typeOf((schema.items ?? {}) as Schema)}`;
  return schema.format ?? String(schema.type ?? "any");
}
