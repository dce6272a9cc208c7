// Draws each `.plot` from its own table, and again whenever htmx has replaced the table.

const token = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
const STYLES = [
  { borderColor: token("accent"), backgroundColor: token("accent") },
  { borderColor: token("ink"), borderDash: [6, 4], pointStyle: "rect", pointRadius: 4 },
];
const DIAGONAL = { borderColor: token("edge"), borderDash: [2, 4], pointRadius: 0 };

Chart.defaults.color = token("faint");
Chart.defaults.borderColor = token("rule");
Chart.defaults.font.family = token("sans");

function datasets(plot) {
  const table = plot.querySelector("table");
  const rows = [...table.tBodies[0].rows].map((row) =>
    [...row.cells].map((cell) => Number.parseFloat(cell.dataset.value)),
  );
  const lines = STYLES.slice(0, plot.dataset.lines).map((style, line) => ({
    label: table.tHead.rows[0].cells[line + 1].textContent,
    data: rows.map((row) => ({ x: row[0], y: row[line + 1] })).filter(({ y }) => !Number.isNaN(y)),
    ...style,
  }));
  const { diagonal } = plot.dataset;
  const ends = [0, 1].map((end) => ({ x: end, y: end }));
  return diagonal ? [...lines, { label: diagonal, data: ends, ...DIAGONAL }] : lines;
}

function draw(plot) {
  const lines = datasets(plot);
  const range = "shares" in plot.dataset ? { min: 0, max: 1 } : {};
  const axis = (text) => ({ ...range, title: { display: true, text } });
  const chart = new Chart(plot.querySelector("canvas"), {
    type: "scatter",
    data: { datasets: lines },
    options: {
      animation: false,
      maintainAspectRatio: false,
      locale: document.documentElement.lang,
      datasets: { scatter: { showLine: true, borderWidth: 2, clip: false } },
      elements: { point: { radius: 2 } },
      scales: {
        x: axis(plot.querySelector("th").textContent),
        y: axis(plot.dataset.lines > 1 ? plot.dataset.title : lines[0].label),
      },
      plugins: { legend: { display: lines.length > 1, align: "end", labels: { boxHeight: 0 } } },
    },
  });
  plot.addEventListener("htmx:afterSettle", () => {
    chart.data.datasets = datasets(plot);
    chart.update();
  });
}

document.querySelectorAll(".plot").forEach(draw);
