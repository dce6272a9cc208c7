// Findings and notes wait in the browser, so that a reload, a new login or an undo loses none.

const PREFIX = "mercek-draft:";
const KEPT_FOR = 3 * 24 * 60 * 60 * 1000;

for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
  if (JSON.parse(localStorage[key]).savedAt < Date.now() - KEPT_FOR) localStorage.removeItem(key);
}

export const loadDraft = (name) => JSON.parse(localStorage.getItem(PREFIX + name));

export function saveDraft(name, draft) {
  localStorage.setItem(PREFIX + name, JSON.stringify({ ...draft, savedAt: Date.now() }));
}
