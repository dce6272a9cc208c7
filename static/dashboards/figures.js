// Draws each figure's chart, and again for the printer or when dark mode is switched.

import { PAPER, screenColours, settings } from "./charts.js";
import { download } from "./image.js";

const plots = [];

for (const figure of document.querySelectorAll(".figure")) {
  const chart = JSON.parse(figure.querySelector("script")?.textContent ?? "null");
  if (chart) plots.push([figure.querySelector("canvas"), chart]);
  if (chart?.kind === "bar") figure.querySelector(".plot").style.setProperty("--bars", chart.labels.length);
  const button = figure.querySelector("[data-image]");
  button?.addEventListener("click", () => download(figure, chart));
  button?.removeAttribute("hidden");
}

function draw(colours) {
  for (const [canvas, chart] of plots) {
    const link = ([mark]) => mark && chart.series[mark.datasetIndex].links[mark.index];
    const config = settings(chart, colours);
    config.options.onHover = (_event, marks) => (canvas.style.cursor = link(marks) ? "pointer" : "");
    config.options.onClick = (_event, marks) => link(marks) && location.assign(link(marks));
    Chart.getChart(canvas)?.destroy();
    new Chart(canvas, config);
  }
}

const drawForScreen = () => draw(screenColours());

drawForScreen();
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawForScreen);
addEventListener("beforeprint", () => draw(PAPER));
addEventListener("afterprint", drawForScreen);
