// The page's own words, in the language that the bot last wrote in.

export const words = {};

// The listeners hear when the words have changed.
export const changes = new EventTarget();

export async function speak(language = "") {
  if (language && language === words.language) return;
  const response = await fetch(`/chat/words?language=${encodeURIComponent(language)}`);
  Object.assign(words, await response.json());
  document.documentElement.lang = words.language;
  for (const e of document.querySelectorAll("[data-text]")) e.textContent = words[e.dataset.text];
  for (const e of document.querySelectorAll("[data-label]")) e.ariaLabel = words[e.dataset.label];
  for (const e of document.querySelectorAll("[data-placeholder]")) e.placeholder = words[e.dataset.placeholder];
  changes.dispatchEvent(new Event("change"));
}
