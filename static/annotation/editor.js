// The findings of a vote or a decision: a row for each passage, with its group and category.

import "./keys.js";
import { loadDraft, saveDraft } from "./drafts.js";
import { nearestGroup, selectNextName } from "./names.js";
import { rangeOf, selectedPassage, wholeTitle, wordsOf } from "./passages.js";

const form = document.getElementById("verdict");
const list = form.querySelector(".findings");
const categories = form.querySelectorAll("[data-category]");
const hateful = form.querySelector("[value=hateful]");
const reminder = form.querySelector("[data-no-findings]");
let findings = loadDraft(form.dataset.draft) ?? proposed();

function proposed() {
  const records = JSON.parse(document.getElementById("proposed").textContent) || [];
  return records.flatMap(({ group, category, passages, in_title }) =>
    [...(in_title ? [wholeTitle()] : []), ...passages.map(([start, end]) => ({ part: "text", start, end }))]
      .map((passage) => ({ ...passage, group: group ?? "", category: category ?? "" })),
  );
}

function asRecord({ part, start, end, group, category }) {
  return { group, category, in_title: part === "title", passages: part === "text" ? [[start, end]] : [] };
}

function row(finding) {
  const item = document.getElementById("finding").content.cloneNode(true);
  item.querySelector("q").textContent = wordsOf(finding);
  item.querySelector("button").onclick = () => change(findings.filter((other) => other !== finding));
  for (const select of item.querySelectorAll("select")) {
    select.value = finding[select.dataset.part];
    select.onchange = () => {
      finding[select.dataset.part] = select.value;
      saveDraft(form.dataset.draft, findings);
      updateForm();
    };
  }
  return item;
}

function updateForm() {
  form.elements.findings.value = JSON.stringify(findings.map(asRecord));
  // One wrong key must not throw a volunteer's findings away.
  for (const button of form.querySelectorAll("[data-without-findings]")) {
    button.disabled = findings.length > 0;
  }
  hateful.classList.toggle("primary", findings.length > 0);
  reminder.hidden = true;
}

function show() {
  list.replaceChildren(...findings.map(row));
  CSS.highlights?.set("finding", new Highlight(...findings.map(rangeOf)));
  updateForm();
}

function change(changed) {
  findings = changed;
  saveDraft(form.dataset.draft, findings);
  show();
}

function add(category) {
  const passage = selectedPassage();
  if (!passage) return;
  getSelection().removeAllRanges();
  const group = nearestGroup(passage);
  change([...findings, { ...passage, group, category }]);
  list.lastElementChild.scrollIntoView({ block: "nearest" });
  list.lastElementChild.querySelector("select:invalid")?.focus();
}

function offerCategories() {
  const nothingSelected = !selectedPassage();
  for (const button of categories) button.disabled = nothingSelected;
}

for (const button of categories) button.onclick = () => add(button.dataset.category);
hateful.onclick = (event) => {
  if (findings.length > 0) return;
  event.preventDefault();
  reminder.hidden = false;
  add("");
};
form.querySelector("[data-next-name]").onclick = () => {
  selectNextName();
  offerCategories();
};
// Pressing one of these must leave the selection where it is.
form.querySelector(".marking").onmousedown = (event) => event.preventDefault();
document.addEventListener("selectionchange", offerCategories);
show();
