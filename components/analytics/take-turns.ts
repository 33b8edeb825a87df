import { setImmediate as nextTurn } from "node:timers/promises";

/** React and Next.js pass a page's frame along over several turns of the event loop; this many leaves room to spare. */
const TURNS_TO_SEND_FRAME = 20;

async function letFrameOut(): Promise<void> {
  for (let turn = 0; turn < TURNS_TO_SEND_FRAME; turn++) await nextTurn();
}

/**
 * Runs a page's queries one after another, once its frame is on its way. SQLite blocks the thread, so started together
 * they would hold back the first byte, and each other: this way the top of the page fills first.
 */
export function takeTurns(): <Data>(query: () => Promise<Data>) => Promise<Data> {
  let previous: Promise<unknown> = letFrameOut();
  return (query) => {
    const answer = previous.then(query);
    previous = Promise.allSettled([answer]);
    return answer;
  };
}
