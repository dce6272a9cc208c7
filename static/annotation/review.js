// The review page: the desk's editor, beside findings that have no passage and so no row in it.

import "./keys.js";
import "./editor.js";

const form = document.getElementById("verdict");

// The editor holds "Hateful" back while it has no row, which is wrong when such a finding is kept.
form.addEventListener(
  "click",
  (event) => {
    const keepsOne = form.querySelector("[name=keep]:checked");
    if (keepsOne && event.target.closest("[value=hateful]")) event.stopPropagation();
  },
  { capture: true },
);
