// The box above the list ticks everyone in it.

const all = document.querySelector("[data-all]");

all.onchange = () => {
  for (const box of all.form.querySelectorAll("[name=chosen]")) box.checked = all.checked;
};
