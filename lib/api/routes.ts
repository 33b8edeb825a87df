import type { Route } from "./route";

/** Every operation, by name. REST, OpenAPI and the dashboard's server action are all made from this table. */
export const routes = {} satisfies Record<string, Route>;

export type Routes = typeof routes;
