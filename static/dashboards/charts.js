// Chart.js settings for what monitor/dashboards/charts.py describes.
// Series differ in fill, dash and marker, so that none needs its colour.

export const PAPER = { ink: "#22201c", faint: "#55504a", rule: "#dedad0", accent: "#0e6663", sheet: "#fff" };

export function screenColours() {
  const style = getComputedStyle(document.documentElement);
  return Object.fromEntries(Object.keys(PAPER).map((name) => [name, style.getPropertyValue(`--${name}`)]));
}

export const FONT = getComputedStyle(document.documentElement).getPropertyValue("--sans");
Chart.defaults.font.family = FONT;

const LINES = {
  confirmed: { pointStyle: "circle", borderWidth: 2.5 },
  flagged: { pointStyle: "rect", borderDash: [6, 4] },
  earlier: { pointStyle: "triangle", borderDash: [2, 3] },
};

function dataset({ name, label, numbers }, kind, colours) {
  const colour = { confirmed: colours.accent, flagged: colours.ink }[name] ?? colours.faint;
  return {
    label,
    data: numbers,
    borderColor: colour,
    borderWidth: 1.5,
    backgroundColor: { flagged: colours.sheet, earlier: colours.rule }[name] ?? colour,
    maxBarThickness: name === "earlier" ? 7 : 16,
    pointRadius: numbers.length > 70 ? 2 : 3.5,
    pointHitRadius: 8,
    clip: false,
    ...(kind === "line" && LINES[name]),
  };
}

export function settings({ kind, labels, series }, colours) {
  const lines = kind === "line";
  const text = { color: colours.faint };
  const border = { color: colours.rule };
  const numbers = { beginAtZero: true, grace: lines ? "5%" : 0, border, grid: border, ticks: { ...text, precision: 0, maxRotation: 0 } };
  const ticks = lines ? { maxRotation: 0, autoSkipPadding: 16 } : { autoSkip: false, callback: shortened, font: { lineHeight: 1 } };
  const names = { border, offset: true, grid: { display: false }, ticks: { ...text, ...ticks } };
  return {
    type: kind,
    data: { labels, datasets: series.map((one) => dataset(one, kind, colours)) },
    options: {
      animation: false,
      maintainAspectRatio: false,
      locale: document.documentElement.lang,
      indexAxis: lines ? "x" : "y",
      scales: lines ? { x: names, y: numbers } : { x: numbers, y: names },
      plugins: { legend: { align: "end", labels: { ...text, boxWidth: 10, boxHeight: 10, usePointStyle: lines } } },
    },
  };
}

// A long name gets a second line before it is cut.
function shortened(index) {
  const label = this.getLabelForValue(index);
  const room = Math.floor(this.chart.width / 16);
  if (label.length <= room) return label;
  const turn = label.lastIndexOf(" ", room) + 1 || room;
  const rest = label.slice(turn);
  return [label.slice(0, turn).trim(), rest.length > room ? `${rest.slice(0, room - 1)}…` : rest];
}
