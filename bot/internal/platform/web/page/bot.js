// The connection to the bot: actions go there, and updates come back.

import { setBusy, setOffline } from "./signs.js";
import * as transcript from "./transcript.js";
import { words } from "./words.js";

const POST_TRIES = 3;
const RETRY_MS = 700;

export const newID = () => [...crypto.getRandomValues(new Uint8Array(12))].map((b) => b.toString(16).padStart(2, "0")).join("");
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// post resolves to why the bot did not take the action, or to "" if it did. The
// bot drops repeats of an action's ID, so trying again is safe.
export async function post(action) {
  setBusy(true);
  for (let tries = 1; ; tries++) {
    const response = await fetch("/chat/events", { method: "POST", body: JSON.stringify(action) }).catch(() => null);
    if (response?.ok) return "";
    const refused = response && response.status !== 503;
    if (refused || tries === POST_TRIES) {
      setBusy(false);
      return (refused && await response.text()) || words.unreachable;
    }
    await pause(RETRY_MS);
  }
}

// listen hands each update to apply, in order, for as long as the page is open.
export function listen(apply) {
  let applied = Promise.resolve();
  const source = new EventSource(`/chat/updates?after=${localStorage.getItem("after") ?? 0}`);
  source.onopen = () => setOffline(false);
  source.onerror = () => {
    setOffline(true);
    if (source.readyState === EventSource.CLOSED) setTimeout(() => listen(apply), RETRY_MS);
  };
  source.onmessage = (event) => {
    applied = applied.then(() => apply(JSON.parse(event.data))).catch(console.error);
    // Until its changes are stored, a reloaded page must be sent this update again.
    applied.then(transcript.stored).then(() => localStorage.setItem("after", event.lastEventId));
  };
}
