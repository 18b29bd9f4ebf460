// What the page says beside the conversation: a popup, and a status in the header.

import { $ } from "./view.js";
import { words } from "./words.js";

const POPUP_MS = 6000;
// A quicker answer needs no sign, which would only flicker.
const BUSY_AFTER_MS = 300;
// An answer that takes longer than this is not coming.
const BUSY_FOR_MS = 60000;

let popupTimer;

export function popup(text) {
  $("popup").textContent = text;
  clearTimeout(popupTimer);
  popupTimer = setTimeout(() => { $("popup").textContent = ""; }, POPUP_MS);
}

let busy = false;
let offline = false;
let busyTimers = [];

function showStatus() {
  $("status").textContent = offline ? words.reconnecting : busy ? words.thinking : "";
  $("log").ariaBusy = busy;
}

export function setBusy(now) {
  const become = (value) => () => { busy = value; showStatus(); };
  busyTimers.forEach(clearTimeout);
  busyTimers = now ? [setTimeout(become(true), BUSY_AFTER_MS), setTimeout(become(false), BUSY_FOR_MS)] : [];
  if (!now) become(false)();
}

export function setOffline(now) {
  offline = now;
  showStatus();
}
