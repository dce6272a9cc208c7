// A key presses the control whose `data-key` names it. Keys go by character, not by place, so
// they are the same on Turkish Q and F keyboards, and with Caps Lock.

const TYPED_IN = "input:not([type=checkbox]), select, textarea";

/** Give the keyboard back to the article, so that Space scrolls it and presses nothing. */
export function focusArticle() {
  document.activeElement?.blur();
  document.querySelector(".story")?.focus({ preventScroll: true });
}

function controlFor({ key, shiftKey }) {
  // Which of the four comes from one key depends on the layout and on Caps Lock.
  const name = key.replace(/^[İIı]$/, "i").toLowerCase();
  const scope = document.querySelector("dialog:modal") ?? document;
  const named = (name) =>
    [...scope.querySelectorAll(`[data-key~="${CSS.escape(name)}"]`)].find(
      (control) => !control.closest("[hidden], dialog:not([open])"),
    );
  return (shiftKey && named(`shift+${name}`)) || named(name);
}

/** What a key has opened is scrolled by the arrows, until the key closes it. */
function follow(details) {
  if (!details.open) return focusArticle();
  details.tabIndex = -1;
  details.focus({ preventScroll: true });
  details.querySelector("summary + *").scrollIntoView({ block: "nearest" });
}

document.addEventListener("keydown", (event) => {
  // A browser that fills in a form sends events without a key.
  if (!event.key || event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches(TYPED_IN)) {
    if (event.key === "Escape" || (event.key === "Enter" && event.target.matches("select"))) {
      event.preventDefault();
      focusArticle();
    }
    return;
  }
  if (event.key === "Enter" && event.target.matches("a, button, summary")) return;
  const control = controlFor(event);
  if (!control) return;
  event.preventDefault();
  if (event.repeat && !("repeats" in control.dataset)) return;
  control.click();
  if (control.matches("summary")) follow(control.parentElement);
});
