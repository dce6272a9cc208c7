// A key presses the control whose `data-key` names it. Keys go by character, not by place, so
// they are the same on Turkish Q and F keyboards.

document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  // A focused list takes letters, and a focused button or link takes Enter.
  const taken = key === "enter" ? "a, button, summary" : "input, select, textarea";
  if (event.target.closest(taken)) return;
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (control) {
    event.preventDefault();
    control.click();
  }
});
