// What a page keeps in the browser. A browser may deny storage, and the page then works without it.
const VERSION = 1;

export function recall(key) {
  try {
    const stored = JSON.parse(localStorage.getItem(`stepgrad.${key}`));
    return stored?.version === VERSION ? stored.value : undefined;
  } catch {
    return undefined;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`stepgrad.${key}`, JSON.stringify({ version: VERSION, value }));
  } catch {
    // The value lasts as long as the page does.
  }
}
