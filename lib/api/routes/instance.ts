import { getMetrics } from "@/lib/instance/metrics";
import { systemNotices } from "@/lib/instance/system-notices";
import { route } from "../route";

export const instanceRoutes = {
  systemNotices: route("GET /notices", systemNotices),
  getMetrics: route("GET /metrics", getMetrics),
};
