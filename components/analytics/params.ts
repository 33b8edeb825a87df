/** A page's query. Its names are the API's own, so an address can be shared, and an export takes the same filters. */
export type Params = Record<string, string>;

/** Changes to a query. Null removes a parameter; "" is a value, which filters by "not known". */
export type Changes = Record<string, string | null>;

/** The address of the same page with a changed query, from its first page. */
export function hrefWith(params: Params, changes: Changes = {}): string {
  const query = new URLSearchParams(params);
  for (const [name, value] of Object.entries({ after: null, ...changes })) {
    if (value === null) query.delete(name);
    else query.set(name, value);
  }
  return `?${query}`;
}

/** Leaves a breakdown's table for the page that it was opened from. */
export const CLOSE_TABLE: Changes = { by: null, sort: null, order: null };

/** The address that narrows the whole page. */
export function filterHref(params: Params, filters: Changes): string {
  return hrefWith(params, { ...CLOSE_TABLE, ...filters });
}
