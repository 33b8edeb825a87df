import { packagePath } from "@/lib/base/package-root";

export const SAMPLES = packagePath("prisma/samples");

export const SAMPLE_SETTINGS = {
  PUBLIC_URL: "https://go.example.com",
  SECRET: "a secret for the samples, and for nothing else",
};
