// The printed page, over the text and with zoom.

import { focusArticle } from "./keys.js";

const ZOOMS = [1, 1.5, 2, 3, 4, 6];
const dialog = document.getElementById("scan");
const lens = dialog.querySelector(".lens");
let level = 0;

/** What is in the middle of the lens stays there. */
function zoomTo(wanted) {
  const x = (lens.scrollLeft + lens.clientWidth / 2) / lens.scrollWidth;
  const y = (lens.scrollTop + lens.clientHeight / 2) / lens.scrollHeight;
  level = Math.max(0, Math.min(ZOOMS.length - 1, wanted));
  lens.style.setProperty("--zoom", ZOOMS[level]);
  lens.scrollTo(x * lens.scrollWidth - lens.clientWidth / 2, y * lens.scrollHeight - lens.clientHeight / 2);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-scan]");
  if (!link) return;
  event.preventDefault();
  lens.replaceChildren(Object.assign(new Image(), { src: link.href, alt: "" }));
  dialog.showModal();
  zoomTo(0);
  lens.scrollTo(0, 0);
  lens.focus();
});
for (const button of dialog.querySelectorAll("[data-zoom]")) {
  button.onclick = () => zoomTo(level + Number(button.dataset.zoom));
}
dialog.querySelector("[data-close]").onclick = () => dialog.close();
dialog.onclose = focusArticle;
