import * as transcript from "./transcript.js";
import { contents, element, release } from "./view.js";

const $ = (id) => document.getElementById(id);
const newID = () => [...crypto.getRandomValues(new Uint8Array(12))].map((b) => b.toString(16).padStart(2, "0")).join("");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const buttonsOf = (message) => (message?.buttons ?? []).flat();
const MAX_FILE_BYTES = 20 << 20;

// ---- Showing messages

const shown = new Map(); // by message ID: { message, node }
let keyed; // the ID of the message that the keyboard controls

async function show(message, { live = true } = {}) {
  const old = shown.get(message.id);
  message.order = old?.message.order ?? message.order ?? performance.timeOrigin + performance.now();
  const children = await contents(message, (button) => press(message.id, () => button));
  if (message.mine && message.text) children.push(element("button", { type: "button", onclick: () => edit(message) }, "Edit"));

  const node = old?.node ?? $("log").appendChild(element("article", { tabIndex: -1 }));
  const focused = node.contains(document.activeElement) && document.activeElement.textContent;
  const hasKeys = buttonsOf(message).some((button) => button.keys);
  release(node);
  node.replaceChildren(...children);
  node.className = ["message", message.mine && "mine", hasKeys && "keyed"].filter(Boolean).join(" ");
  node.style.setProperty("--rows", message.buttons?.length ?? 0);
  shown.set(message.id, { message, node });
  if (hasKeys) keyed = message.id;
  if (!live) return;

  transcript.put(message);
  if (focused) {
    ([...node.querySelectorAll("button")].find((b) => b.textContent === focused) ?? node).focus({ preventScroll: true });
  } else if (hasKeys && !old && !$("text").value) {
    node.focus({ preventScroll: true });
  }
  // A long reply opens at its verdict, a game or a step at its buttons.
  if (hasKeys) node.scrollIntoView({ block: "end" });
  else node.scrollIntoView({ block: node.offsetHeight > $("scroller").clientHeight ? "start" : "nearest" });
}

function remove(id) {
  const node = shown.get(id)?.node;
  if (node) release(node);
  node?.remove();
  shown.delete(id);
  transcript.remove(id);
}

const timers = new Map();

// Shows text in an element for a while.
function flash(id, text, ms) {
  $(id).textContent = text;
  clearTimeout(timers.get(id));
  timers.set(id, setTimeout(() => { $(id).textContent = ""; }, ms));
}
const popup = (text) => flash("popup", text, 6000);

// ---- Talking to the bot

// The bot drops repeats of an ID, so trying again is safe.
async function post(action) {
  const body = JSON.stringify({ id: newID(), ...action });
  for (let attempt = 0; attempt < 10; attempt++) {
    const response = await fetch("/chat/events", { method: "POST", body }).catch(() => null);
    if (response?.ok) return true;
    if (response && response.status !== 503) {
      popup(await response.text());
      return false;
    }
    await pause(1000);
  }
  popup("I can't reach the bot. Is it still running?");
  return false;
}

let presses = Promise.resolve();
let waitingPresses = 0;
let pressAnswered = () => {};

// Presses go one at a time, so that quick moves arrive in order.
function press(id, findButton) {
  waitingPresses++;
  presses = presses.then(async () => {
    const button = findButton();
    const answered = new Promise((resolve) => { pressAnswered = resolve; });
    if (button && await post({ message: id, button: button.data })) await Promise.race([answered, pause(2000)]);
    waitingPresses--;
  });
}

async function apply(update) {
  if (update.type === "typing") return flash("status", "thinking…", 6000);
  flash("status", "", 0);
  if (update.type === "message") await show(update);
  if (update.type === "delete") remove(update.id);
  if (update.type === "popup") popup((update.blocks ?? []).map((block) => block.text).join("\n"));
  // An empty popup comes ahead of the edit, whose buttons the next press needs.
  if (update.type !== "popup" || update.blocks) pressAnswered();
}

function listen() {
  let applied = Promise.resolve();
  const source = new EventSource(`/chat/updates?after=${localStorage.getItem("after") ?? 0}`);
  source.onopen = () => flash("status", "", 0);
  source.onerror = () => {
    flash("status", "reconnecting…", 60000);
    if (source.readyState === EventSource.CLOSED) setTimeout(listen, 1000);
  };
  source.onmessage = (event) => {
    applied = applied.then(() => apply(JSON.parse(event.data))).catch(console.error);
    localStorage.setItem("after", event.lastEventId);
  };
}

// ---- Composing

let editing; // the ID of the message in the text field, if it was sent before

const base64 = (file) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.onload = () => resolve(reader.result.slice(reader.result.indexOf(",") + 1));
  reader.onerror = () => reject(reader.error);
  reader.readAsDataURL(file);
});

async function say(text, { file, id = newID() } = {}) {
  if (file?.size > MAX_FILE_BYTES) return popup("That file is too large. The limit is 20 MB.");
  const upload = file && { name: file.name, type: file.type, content: await base64(file) };
  popup("");
  const edited = shown.has(id);
  const message = { id, mine: true, text: file ? "" : text, blocks: text ? [{ style: "code", text }] : [] };
  if (file?.type.startsWith("image/")) message.files = [{ ...upload, type: "picture" }];
  else if (file) message.blocks.push({ text: file.name });
  await show(message);
  if (!await post({ message: id, text, edited, file: upload }) && !$("text").value) compose(text);
}

function compose(text, id) {
  editing = id;
  $("pending").hidden = !id;
  $("pending-label").textContent = "Editing your message";
  $("text").value = text;
  $("text").rows = text.split("\n").length;
}

function edit(message) {
  compose(message.text, message.id);
  $("text").focus();
}

// A file goes at once, with what is typed as its caption.
function submit(file) {
  const text = $("text").value;
  if (file || text.trim()) say(text.trimEnd(), { file, id: file ? undefined : editing });
  compose("");
}

$("composer").onsubmit = (event) => { event.preventDefault(); submit(); };
$("cancel").onclick = () => compose("");
$("attach").onclick = () => $("file").click();
$("file").onchange = () => { submit($("file").files[0]); $("file").value = ""; };
$("text").oninput = () => { $("text").rows = $("text").value.split("\n").length; };
$("text").onkeydown = (event) => {
  // Puzzles have many lines, so Enter alone sends only a one-word command.
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey || /^\/(help|forget|new.*|show .*)$/.test($("text").value))) {
    event.preventDefault();
    submit();
  }
};
$("clear").onclick = () => { for (const id of [...shown.keys()]) remove(id); transcript.clear(); };

document.onpaste = (event) => {
  const [file] = event.clipboardData.files;
  if (file) { event.preventDefault(); submit(file); }
};
document.ondragover = (event) => { event.preventDefault(); document.body.classList.add("dropping"); };
document.ondragleave = () => document.body.classList.remove("dropping");
document.ondrop = (event) => {
  document.body.classList.remove("dropping");
  const [file] = event.dataTransfer.files;
  if (file) { event.preventDefault(); submit(file); }
};

document.onkeydown = (event) => {
  const typing = event.target === $("text") && ($("text").value || !/^(Arrow|Escape)/.test(event.key));
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const id = keyed;
  const find = () => buttonsOf(shown.get(id)?.message).find((button) => button.keys?.includes(event.key));
  if (!find()) return;
  event.preventDefault();
  if (!event.repeat || waitingPresses === 0) press(id, find);
};

// ---- Starting

for (const message of await transcript.load()) await show(message, { live: false });
$("scroller").scrollTop = $("scroller").scrollHeight;
listen();
const examples = await (await fetch("/chat/examples")).json();
for (const { title, text } of [...examples, { title: "Play a new puzzle", text: "/new" }, { title: "Help", text: "/help" }]) {
  $("examples").append(element("button", { type: "button", onclick: () => say(text.trimEnd()) }, title));
}
