// The transcript lives in the browser, so it survives a reload and a restart
// of the bot. Where the browser offers no storage, the page works without it.

const KEPT = 200;

const done = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

const database = (async () => {
  const request = indexedDB.open("unstuck", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("messages", { keyPath: "id" });
  return done(request);
})();

async function withStore(use) {
  try {
    return await done(use((await database).transaction("messages", "readwrite").objectStore("messages")));
  } catch {
    return undefined;
  }
}

export const put = (message) => withStore((store) => store.put(message));
export const remove = (id) => withStore((store) => store.delete(id));
// Transactions run in order, so this one is answered once every write before it has landed.
export const stored = () => withStore((store) => store.count());

export async function load() {
  const all = (await withStore((store) => store.getAll())) ?? [];
  all.sort((a, b) => a.order - b.order);
  for (const old of all.slice(0, -KEPT)) remove(old.id);
  return all.slice(-KEPT);
}
