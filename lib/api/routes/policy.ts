import { changePolicies, changeTierPolicy, getPolicies } from "@/lib/policy/change-policies";
import { route } from "../route";

export const policyRoutes = {
  getPolicies: route("GET /policies", getPolicies),
  changePolicies: route("PATCH /policies", changePolicies),
  changeTierPolicy: route("PATCH /policies/{tier}", changeTierPolicy),
};
