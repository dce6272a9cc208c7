// The bar above the desk: whether the work is saved, what is in the way, and what can be undone.

const element = (id) => document.getElementById(id);

function showState(line, state) {
  if (line.dataset.state === state) return;
  line.dataset.state = state;
  for (const span of line.querySelectorAll("[data-when]")) span.hidden = span.dataset.when !== state;
}

export function showStatus({ unsent, hasDraft, trouble, today, undoable }) {
  const atRest = hasDraft ? "draft" : "saved";
  showState(element("work"), unsent ? (trouble ? "unsent" : "saving") : atRest);
  showState(element("trouble"), trouble);
  element("work").querySelector("[data-count]").textContent = unsent;
  element("today").textContent = today;
  element("undo").hidden = !undoable;
  element("last").textContent = `${element("last").dataset.prefix}: ${undoable?.label ?? ""}`;
}

/** Stays until it is closed, because a quick reader is several articles on by now. */
export function showNotice(headline, message = element("notices").dataset.lost) {
  const notice = element("notice").content.firstElementChild.cloneNode(true);
  notice.querySelector("q").textContent = headline;
  notice.querySelector("span").textContent = message;
  notice.querySelector("button").onclick = () => notice.remove();
  element("notices").append(notice);
}
