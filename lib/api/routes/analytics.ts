import { listClicks } from "@/lib/analytics/clicks";
import { exportClicks, exportDailyTotals } from "@/lib/analytics/export";
import { getProof } from "@/lib/analytics/proof";
import { getStats } from "@/lib/analytics/stats";
import { getBreakdowns, getTop } from "@/lib/analytics/top";
import { route } from "../route";

export const analyticsRoutes = {
  getStats: route("GET /stats", getStats),
  getTop: route("GET /stats/top", getTop),
  getBreakdowns: route("GET /stats/breakdowns", getBreakdowns),
  getProof: route("GET /stats/proof", getProof),
  exportDailyTotals: route("GET /stats/daily.csv", exportDailyTotals),
  listClicks: route("GET /clicks", listClicks),
  exportClicks: route("GET /clicks.csv", exportClicks),
};
