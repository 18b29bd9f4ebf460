// Turns a message into elements. Text only ever goes in as textContent.

import { words } from "./words.js";

const MEDIA_TYPES = { picture: "image/png", animation: "image/gif", document: "text/plain" };
// Text of more lines than this is a list, as are several lines of code or numbered ones.
// It stands below the buttons.
const SHORT_BLOCK_LINES = 4;
const NUMBERED_LINE = /^(\S+ )?\d+\s?[.:] /;
// The label of a tube's or a car's key, and how many of those fit across a phone.
const KEY_LABEL = /^\[?\w{1,2}\]?$/;
const KEYS_PER_ROW = 8;
// A list has two columns if it has this many lines, and none longer than this.
const COLUMN_LINES = 9;
const COLUMN_LENGTH = 21;
// A picture this much taller than wide would be illegible if it had to fit.
const TALL = 1.25;

export const $ = (id) => document.getElementById(id);

export const buttonsOf = (message) => (message?.buttons ?? []).flat();
export const hasKeys = (message) => buttonsOf(message).some((button) => button.keys);

export function element(tag, properties = {}, ...children) {
  const e = Object.assign(document.createElement(tag), properties);
  e.append(...children);
  return e;
}

// word makes an element that holds one of the page's words, in any later language too.
export function word(tag, name, properties = {}) {
  const e = element(tag, properties, words[name]);
  e.dataset.text = name;
  return e;
}

function isList({ style, text }) {
  const lines = text.split("\n");
  return lines.length > (style === "code" || lines.every((line) => NUMBERED_LINE.test(line)) ? 1 : SHORT_BLOCK_LINES);
}

function block({ style, text }) {
  if (style === "code") return element("pre", { textContent: text });
  const lines = text.split("\n");
  if (!isList({ text })) return element("p", { className: style ?? "", textContent: text, dir: "ltr" });
  // Each line is a box of its own, so that a step is never split between columns.
  const columns = lines.length >= COLUMN_LINES && lines.every((line) => line.length <= COLUMN_LENGTH);
  return element("p", { className: columns ? "list columns" : "list", dir: "ltr" }, ...lines.map((line) => element("span", {}, `${line}\n`)));
}

// Only the last line is the question itself. What leads up to it takes less room in plain type.
function questionBlock({ text }) {
  const last = text.lastIndexOf("\n") + 1;
  return element("p", { className: "question", dir: "ltr" }, text.slice(0, last), element("span", { className: "bold" }, text.slice(last)));
}

// Resolves once a picture can be shown, so that an edit does not flicker.
async function attachment({ type, name, alt, content }) {
  const bytes = Uint8Array.from(atob(content), (c) => c.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: MEDIA_TYPES[type] }));
  if (type === "document") return element("a", { href, download: name }, name);
  const image = element("img", { src: href, alt: alt ?? name });
  await image.decode().catch(() => {});
  return element("a", { href, target: "_blank", tabIndex: -1, className: "picture" }, image);
}

function buttonRow(buttons, onPress) {
  return element("div", { className: "row" }, ...buttons.map((button) => element("button", {
    type: "button", className: button.main ? "main" : "", title: button.keys?.join(" or ") ?? "", onclick: (event) => onPress(button, event),
  }, button.label)));
}

// Chat apps allow five buttons a row. Keys are packed closer here, to leave the picture more room.
function packKeys(rows) {
  const isKeys = (row) => row.length > 2 && row.every(({ label }) => KEY_LABEL.test(label));
  const end = rows.findIndex((row) => !isKeys(row));
  const keys = rows.slice(0, Math.max(end, 0)).flat();
  const count = Math.ceil(keys.length / KEYS_PER_ROW);
  const perRow = Math.ceil(keys.length / count);
  const packed = Array.from({ length: count }, (_, i) => keys.slice(i * perRow, (i + 1) * perRow));
  return [...packed, ...rows.slice(Math.max(end, 0))];
}

// The first element is the stage, which is what a tap needs in view: the words
// that lead up to the buttons, a picture and the buttons. Lists follow it.
export async function contents(message, onPress) {
  const blocks = message.blocks ?? [];
  const files = await Promise.all((message.files ?? []).map(attachment));
  const rows = packKeys(message.buttons ?? []).map((row) => buttonRow(row, onPress));
  const image = files[0]?.querySelector("img");
  if (!image || rows.length === 0) return [element("div", {}, ...blocks.map(block), ...files, ...rows)];

  // Bold words that end a reply, a question or a hint, are what its buttons answer.
  const question = blocks.slice(1).findLast(({ style }) => style === "bold");
  const others = blocks.filter((b) => b !== question);
  const follows = (b) => isList(b) || b.style === "code";
  const lead = others.some(follows) ? others.findIndex(follows) : others.length;
  const tall = image.naturalHeight > TALL * image.naturalWidth;
  // Without a list, several pictures are the choices that the buttons offer.
  const staged = others.some(isList) ? (tall ? 0 : 1) : files.length;
  // A question can have many answers, which take less room side by side than in their rows.
  const asks = question && !hasKeys(message);
  const buttons = asks ? [buttonRow(message.buttons.flat(), onPress)] : rows;
  const stage = element("div", {},
    ...others.slice(0, lead).map(block), ...files.slice(0, staged), ...(question ? [questionBlock(question)] : []), ...buttons);
  stage.classList.toggle("stage", staged === 1);
  stage.classList.toggle("asking", Boolean(asks));
  return [stage, ...files.slice(staged), ...others.slice(lead).map(block)];
}

// Frees the files that a message's elements hold.
export function release(container) {
  for (const link of container.querySelectorAll("a")) URL.revokeObjectURL(link.href);
}
