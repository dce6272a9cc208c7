// A figure as a PNG for a document: dark on white, under its title and what it counts.

import { FONT, PAPER, settings } from "./charts.js";

const WIDTH = 960;
const MARGIN = 24;
const SCALE = 2;
const LINE = 18;
const ROW = 32;
const NAMES = 220;
const SHADES = ["#fff", "#e3f0ee", "#bcdcd8", "#8cc3bd", "#2b7c78", "#0b4f4d"];

export function download(figure, chart) {
  const title = figure.querySelector("header > :first-child").textContent;
  const body = chart ? plot(chart) : heatMap(figure.querySelector("table"));
  const [width, height] = [body.width / SCALE, body.height / SCALE];
  const caption = wrap(body.getContext("2d"), figure.querySelector(".caption")?.textContent ?? "", width);
  const top = MARGIN + 36 + caption.length * LINE;
  const pen = blank(width + 2 * MARGIN, top + height + MARGIN);
  caption.forEach((line, at) => pen.fillText(line, MARGIN, MARGIN + 36 + at * LINE));
  pen.font = `700 20px ${FONT}`;
  pen.fillText(title, MARGIN, MARGIN + 10);
  pen.drawImage(body, MARGIN, top, width, height);
  Object.assign(document.createElement("a"), { href: pen.canvas.toDataURL(), download: `${title}.png` }).click();
}

function blank(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width: width * SCALE, height: height * SCALE });
  const pen = canvas.getContext("2d");
  pen.scale(SCALE, SCALE);
  pen.fillStyle = PAPER.sheet;
  pen.fillRect(0, 0, width, height);
  return Object.assign(pen, { fillStyle: PAPER.ink, font: `13px ${FONT}`, textBaseline: "middle" });
}

function wrap(pen, text, width) {
  const lines = [];
  for (const word of text.trim().split(/(?<=[\s/])/)) {
    const longer = lines.length && lines.at(-1) + word;
    if (longer && pen.measureText(longer).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function plot(chart) {
  const height = chart.kind === "line" ? 400 : 70 + chart.labels.length * ROW;
  const config = settings(chart, PAPER);
  Object.assign(config.options, { responsive: false, devicePixelRatio: SCALE });
  const drawn = new Chart(Object.assign(document.createElement("canvas"), { width: WIDTH, height }), config);
  const pen = blank(WIDTH, height);
  pen.drawImage(drawn.canvas, 0, 0, WIDTH, height);
  drawn.destroy();
  return pen.canvas;
}

function heatMap(table) {
  const [head, ...rows] = [...table.rows].map((row) => [...row.cells]);
  const column = Math.max(90, (WIDTH - NAMES) / (head.length - 1));
  const headings = head.slice(1).map((cell) => wrap(blank(1, 1), cell.textContent, column - 8));
  const top = LINE * Math.max(...headings.map((lines) => lines.length)) + 6;
  const pen = blank(NAMES + column * headings.length, top + rows.length * ROW);
  rows.forEach(([name], y) => pen.fillText(name.textContent, 0, top + (y + 0.5) * ROW, NAMES - 8));
  pen.textAlign = "center";
  headings.forEach((lines, x) => {
    const middle = NAMES + (x + 0.5) * column;
    pen.fillStyle = PAPER.ink;
    lines.forEach((line, at) => pen.fillText(line, middle, top - (lines.length - at - 0.3) * LINE, column - 4));
    rows.forEach((row, y) => {
      const shade = Number(row[x + 1].className.at(-1));
      pen.fillStyle = SHADES[shade];
      pen.fillRect(NAMES + x * column + 1, top + y * ROW + 1, column - 2, ROW - 2);
      pen.fillStyle = shade > 3 ? PAPER.sheet : PAPER.ink;
      pen.fillText(row[x + 1].textContent, middle, top + (y + 0.5) * ROW);
    });
  });
  return pen.canvas;
}
