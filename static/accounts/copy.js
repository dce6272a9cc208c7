// A button with `data-copy` puts that text on the clipboard.

const status = document.getElementById("copied");

for (const button of document.querySelectorAll("[data-copy]")) {
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(button.dataset.copy);
      status.textContent = status.dataset.done;
      button.textContent = `✓ ${status.dataset.done}`;
    } catch {
      // Browsers keep the clipboard from sites that are not served over HTTPS.
      status.textContent = status.dataset.refused;
      status.scrollIntoView({ block: "nearest" });
    }
  };
}
