// Turns a message into elements. Text only ever goes in as textContent.

const MEDIA_TYPES = { picture: "image/png", animation: "image/gif", document: "text/plain" };

export function element(tag, properties = {}, ...children) {
  const e = Object.assign(document.createElement(tag), properties);
  e.append(...children);
  return e;
}

function block({ style, text }) {
  if (style === "code") return element("pre", { textContent: text });
  const long = text.split("\n").length > 8 && text.split("\n").every((line) => line.length < 30);
  return element("p", { className: long ? "long" : style ?? "", textContent: text, dir: "ltr" });
}

// Resolves once a picture can be shown, so that an edit does not flicker.
async function attachment({ type, name, alt, content }) {
  const bytes = Uint8Array.from(atob(content), (c) => c.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: MEDIA_TYPES[type] }));
  if (type === "document") return element("a", { href, download: name }, name);
  const image = element("img", { src: href, alt: alt ?? name });
  await image.decode().catch(() => {});
  return element("a", { href, target: "_blank", tabIndex: -1 }, image);
}

export async function contents(message, onPress) {
  const rows = (message.buttons ?? []).map((row) => element("div", { className: "row" }, ...row.map((button) =>
    element("button", { type: "button", title: button.keys?.join(" or ") ?? "", onclick: () => onPress(button) }, button.label))));
  const files = await Promise.all((message.files ?? []).map(attachment));
  // The picture stands under the headline, as it does in a messenger.
  const blocks = (message.blocks ?? []).map(block);
  const at = message.blocks?.[0]?.style === "bold" ? 1 : blocks.length;
  return [...blocks.toSpliced(at, 0, ...files), ...rows];
}

// Frees the files that a message's elements hold.
export function release(container) {
  for (const link of container.querySelectorAll("a")) URL.revokeObjectURL(link.href);
}
