// The print button, and the buttons that fill in a usual period.

document.querySelector("[data-print]")?.addEventListener("click", () => print());

for (const button of document.querySelectorAll("[data-since]")) {
  button.addEventListener("click", () => {
    for (const name of ["since", "until"]) button.form.elements[name].value = button.dataset[name];
  });
}
