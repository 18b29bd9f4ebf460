import * as bot from "./bot.js";
import * as composer from "./composer.js";
import { popup, setBusy } from "./signs.js";
import * as transcript from "./transcript.js";
import { $, buttonsOf, contents, element, hasKeys, release, word } from "./view.js";
import { changes, speak, words } from "./words.js";

const MAX_FILE_BYTES = 20 << 20;
// A press that has no answer by then no longer holds up the next.
const PRESS_PATIENCE_MS = 2000;
// What the style sheet keeps free below whatever is scrolled into view.
const SCROLL_PADDING = 4;
// The smallest legible picture of one board, and of a solution, which may show several.
const LEAST_HEIGHT = 200;
const LEAST_SOLUTION_WIDTH = 260;

const now = () => performance.timeOrigin + performance.now();

// ---- Showing messages

// By message ID: { message, node }. Besides what the bot sent, a message has its
// order in the log and the time when it was last used. One of the visitor's own
// has mine, its text, and the action that is still unsent, if any.
const shown = new Map();
// The ID of the message whose button was pressed, unless one has been sent since.
let lastPressed;

async function show(message, { live = true } = {}) {
  const children = await contents(message, (button, event) => tap(message.id, button, event));
  const old = shown.get(message.id);
  message.order = old?.message.order ?? message.order ?? now();
  message.used = old?.message.used ?? message.used ?? message.order;
  if (message.mine) children.push(footer(message));

  const node = old?.node ?? $("log").appendChild(element("article", { tabIndex: -1, onclick: () => use(message.id) }));
  const focused = node.contains(document.activeElement) && document.activeElement.textContent;
  release(node);
  node.replaceChildren(...children);
  node.className = ["message", message.mine && "mine", message.unsent && "unsent"].filter(Boolean).join(" ");
  shown.set(message.id, { message, node });
  makeRoom(node.querySelector(".stage"), message);
  if (!live) return;

  transcript.put(message);
  showClearing();
  if (focused) {
    ([...node.querySelectorAll("button")].find((b) => b.textContent === focused) ?? node).focus({ preventScroll: true });
  } else if (hasKeys(message) && !old && !$("text").value) {
    node.focus({ preventScroll: true });
  }
  reveal(node, message);
}

// A message is worked through if it asks a question or has keys. Any other is read once.
const isWorkedThrough = (stage, message) => hasKeys(message) || stage.matches(".asking");

// wayOn returns the last of a stage that must be in view: the main button of a
// reply that is read once, and otherwise all of it.
const wayOn = (stage, message) => (!isWorkedThrough(stage, message) && stage.querySelector(".main")) || stage;

// makeRoom tells the style sheet how much of a stage is not its picture.
function makeRoom(stage, message) {
  if (!stage) return;
  const margins = 24;
  const last = wayOn(stage, message);
  const { bottom } = last.getBoundingClientRect();
  const { top } = stage.getBoundingClientRect();
  const picture = stage.querySelector("img").getBoundingClientRect();
  const legible = last === stage ? LEAST_HEIGHT : LEAST_SOLUTION_WIDTH * picture.height / picture.width;
  stage.style.setProperty("--legible", `${legible}px`);
  stage.style.setProperty("--needed", `${bottom - picture.bottom + SCROLL_PADDING}px`);
  stage.style.setProperty("--around", `${bottom - top - picture.height + margins}px`);
}

// A message that is taller than the screen opens at its start, where a verdict or
// a fault is. But the picture and the buttons of one that is being worked through
// come before all else, and stay put when they are in view.
function reveal(node, message) {
  const stage = node.firstChild;
  if (node.offsetHeight <= $("scroller").clientHeight) node.scrollIntoView({ block: "nearest" });
  else stage.scrollIntoView({ block: "start" });
  const inUse = isWorkedThrough(stage, message) || (stage.matches(".stage") && (message.id === lastPressed || stage.querySelector(".main")));
  const needed = message.unsent ? node : inUse ? wayOn(stage, message) : null;
  if (needed?.getBoundingClientRect().bottom > $("scroller").getBoundingClientRect().bottom) needed.scrollIntoView({ block: "end" });
}

const sending = new Set(); // the IDs of the actions that are on their way

function footer(message) {
  const button = (name, onclick) => word("button", name, { type: "button", onclick });
  const parts = [];
  if (message.unsent && sending.has(message.unsent.id)) parts.push(word("span", "sending"));
  else if (message.unsent) parts.push(word("span", "unsent", { className: "failed", role: "alert" }), button("retry", () => deliver(message)));
  if (message.text) parts.push(button("edit", () => composer.edit(message)));
  return element("footer", {}, ...parts);
}

function hide(id) {
  const node = shown.get(id)?.node;
  if (node) release(node);
  node?.remove();
  shown.delete(id);
}

// ---- Clearing

// What the last Clear took away. It stays in the transcript until the next.
let cleared = [];

function showClearing() {
  $("undo-clear").hidden = cleared.length === 0;
  $("clear").hidden = cleared.length > 0 && shown.size === 0;
}

$("clear").onclick = () => {
  if (shown.size === 0) return;
  for (const { id } of cleared) transcript.remove(id);
  cleared = [...shown.values()].map(({ message }) => message);
  for (const message of cleared) {
    hide(message.id);
    transcript.put({ ...message, cleared: true });
  }
  showClearing();
};

$("undo-clear").onclick = async () => {
  const restored = cleared.filter(({ id }) => !shown.has(id)).map((message) => ({ ...message, cleared: false }));
  cleared = [];
  restored.forEach(transcript.put);
  const all = [...restored, ...[...shown.values()].map(({ message }) => message)];
  for (const { id } of all) hide(id);
  await showAll(all.sort((a, b) => a.order - b.order));
};

async function showAll(messages) {
  for (const message of messages) await show(message, { live: false });
  showClearing();
  const last = shown.get(messages.at(-1)?.id);
  if (last) reveal(last.node, last.message);
}

// ---- Sending

const base64 = (file) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.onload = () => resolve(reader.result.slice(reader.result.indexOf(",") + 1));
  reader.onerror = () => reject(reader.error);
  reader.readAsDataURL(file);
});

async function send(text, { file, id = bot.newID() } = {}) {
  if (file?.size > MAX_FILE_BYTES) return popup(words.tooLarge);
  const upload = file && { name: file.name, type: file.type, content: await base64(file) };
  popup("");
  lastPressed = undefined;
  const message = { id, mine: true, text: file ? "" : text, blocks: text ? [{ style: "code", text }] : [] };
  if (file?.type.startsWith("image/")) message.files = [{ ...upload, type: "picture" }];
  else if (file) message.blocks.push({ text: file.name });
  const old = shown.get(id)?.message;
  if (old?.text === text && !old.unsent) return; // The bot does not answer an edit that changes nothing.
  // A change to what never arrived is no edit, as far as the bot knows.
  message.unsent = { id: bot.newID(), message: id, text, edited: old?.unsent?.edited ?? Boolean(old), file: upload };
  await deliver(message);
}

// A message is kept as unsent until the bot has stored it, so that neither a
// reload nor a failure can make it look sent.
async function deliver(message) {
  const action = message.unsent;
  sending.add(action.id);
  await show(message);
  const failure = await bot.post(action);
  sending.delete(action.id);
  if (failure) popup(failure);
  else delete message.unsent;
  const { message: current, node } = shown.get(message.id) ?? {};
  if (current !== message) return; // it has been edited or cleared since
  transcript.put(message);
  node.classList.toggle("unsent", Boolean(failure));
  node.lastChild.replaceWith(footer(message));
  if (failure) reveal(node, message);
}

// ---- Pressing

let presses = Promise.resolve();
let waitingPresses = 0;
let pressAnswered = () => {};

// Presses go one at a time, so that quick moves arrive in order.
function press(id, findButton) {
  use(id);
  lastPressed = id;
  waitingPresses++;
  presses = presses.then(async () => {
    const button = findButton(buttonsOf(shown.get(id)?.message));
    const answered = new Promise((resolve) => { pressAnswered = resolve; });
    const failure = button && await bot.post({ id: bot.newID(), message: id, button: button.data });
    if (failure) popup(failure);
    else if (button) await Promise.race([answered, bot.pause(PRESS_PATIENCE_MS)]);
    waitingPresses--;
  });
}

let lastTapped; // a button's label

function tap(id, button, event) {
  // The answer to a double tap's first half may have put another button under the finger.
  if (event.detail > 1 && button.label !== lastTapped) return;
  lastTapped = button.label;
  if (button.type === "copy") return copy(button.data);
  // A button that has a key, such as Next, is meant to be repeated, so each tap
  // is on that button as the tap before it leaves it.
  press(id, (buttons) => (button.keys ? buttons.find((b) => b.label === button.label) : button));
}

function copy(text) {
  // The clipboard's own interface is missing on a page that is opened by its address.
  document.addEventListener("copy", (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    popup(words.copied);
  }, { once: true });
  document.execCommand("copy");
}

function use(id) {
  const message = shown.get(id)?.message;
  if (!hasKeys(message)) return;
  message.used = now();
  transcript.put(message);
}

// Keys go to the message that was last used, and letters to the text field.
document.onkeydown = (event) => {
  const typing = event.target === $("text") && ($("text").value || !/^(Arrow|Escape)/.test(event.key));
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const [message] = [...shown.values()].map((s) => s.message).filter(hasKeys).sort((a, b) => b.used - a.used);
  const find = (buttons) => buttons.find((button) => button.keys?.includes(event.key));
  if (/^\S$/.test(event.key)) return $("text").focus();
  if (!find(buttonsOf(message))) return;
  event.preventDefault();
  if (!event.repeat || waitingPresses === 0) press(message.id, find);
};

// ---- Hearing from the bot

async function apply(update) {
  setBusy(update.type === "typing");
  if (update.type === "message") {
    await show(update);
    speak(update.language).catch(console.error);
  }
  if (update.type === "delete") {
    hide(update.id);
    transcript.remove(update.id);
  }
  if (update.type === "popup") popup((update.blocks ?? []).map((block) => block.text).join("\n"));
  // An empty popup comes ahead of the edit, whose buttons the next press needs.
  if (update.type === "message" || update.type === "delete" || update.blocks) pressAnswered();
}

// ---- Starting

changes.addEventListener("change", async () => {
  const examples = await (await fetch(`/chat/examples?language=${words.language}`)).json();
  const commands = ["new", "daily", "help"].map((name) => ({ title: words[name], text: `/${name}` }));
  $("examples").replaceChildren(...[...examples, ...commands].map(({ title, text }) =>
    element("button", { type: "button", onclick: () => send(text.trimEnd()) }, title)));
});

composer.start(send);
const kept = await transcript.load();
await speak(kept.findLast((message) => message.language)?.language);
cleared = kept.filter((message) => message.cleared);
await showAll(kept.filter((message) => !message.cleared));
bot.listen(apply);
