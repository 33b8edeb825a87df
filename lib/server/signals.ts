import { log } from "@/lib/base/log";

const LONGEST_STOP_SECONDS = 25;

/** Stops once, however many signals come: Ctrl-C reaches us both from the terminal and through npm. */
export function stopOnSignal(stop: () => Promise<void>, extraSeconds = 0): void {
  let stopping = false;
  function onSignal(): void {
    if (stopping) return;
    stopping = true;
    // Whatever is unfinished by then is safe in the journal.
    setTimeout(() => process.exit(1), (LONGEST_STOP_SECONDS + extraSeconds) * 1000);
    stop().then(
      () => process.exit(0),
      (err) => {
        log.error({ err }, "could not stop cleanly");
        process.exit(1);
      },
    );
  }
  process.on("SIGINT", onSignal).on("SIGTERM", onSignal);
}
