// Flagged articles are hollow bars and confirmed ones solid, side by side and never stacked.

const { weeks, series } = JSON.parse(document.getElementById("chart-data").textContent);
const token = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

Chart.defaults.color = token("faint");
Chart.defaults.borderColor = token("rule");
Chart.defaults.font.family = token("sans");

new Chart(document.getElementById("chart"), {
  type: "bar",
  data: {
    labels: weeks,
    datasets: series.map(({ name, label, counts }) => ({
      label,
      data: counts,
      borderColor: token("accent"),
      borderWidth: 1.5,
      backgroundColor: token(name === "confirmed" ? "accent" : "sheet"),
      maxBarThickness: 28,
    })),
  },
  options: {
    animation: false,
    maintainAspectRatio: false,
    locale: document.documentElement.lang,
    scales: {
      x: { grid: { display: false }, ticks: { maxRotation: 0, autoSkipPadding: 12 } },
      y: { ticks: { precision: 0 } },
    },
    plugins: { legend: { align: "end", labels: { boxWidth: 12 } } },
    onHover: (event, bars) => (event.native.target.style.cursor = bars.length ? "pointer" : ""),
    onClick: (_event, [bar]) => bar && location.assign(series[bar.datasetIndex].links[bar.index]),
  },
});
