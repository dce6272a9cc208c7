// The findings of a vote or a decision: a row for each passage, with its group and category.

import "./scan.js";
import { Cursor } from "./cursor.js";
import { loadDraft, saveDraft } from "./drafts.js";
import { rangeOf, selectedPassage, wholeTitle, wordsOf } from "./passages.js";

const form = document.getElementById("verdict");
const note = form.elements.note;
const list = form.querySelector(".findings");
const blankRow = document.getElementById("finding").content;
const categories = form.querySelectorAll("[data-category]");
const hateful = form.querySelector("[value=hateful]");
const reminder = form.querySelector("[data-no-findings]");
const offerLine = form.querySelector("[data-offer]");
const STEPS = {
  "next-name": () => cursor.toName(1),
  "previous-name": () => cursor.toName(-1),
  evidence: () => cursor.toEvidence(),
  "other-group": () => passedOver++,
  next: () => cursor.toSentence(1),
  previous: () => cursor.toSentence(-1),
  longer: () => cursor.extend(1),
  earlier: () => cursor.extend(-1),
};
let draftName, cursor;
let findings = [];
let passedOver = 0; // how many of the selection's groups the reader has turned down

/** Start on the article that is on screen, from the draft of this name if there is one. */
export function edit(name) {
  draftName = name;
  cursor = new Cursor();
  const draft = name && loadDraft(name);
  findings = draft?.findings ?? proposed();
  if (note) note.value = draft?.note ?? note.defaultValue;
  show();
  offer();
}

export const hasDraft = () => findings.length > 0 || Boolean(note?.value.trim());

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
  const item = blankRow.cloneNode(true);
  item.querySelector("q").textContent = wordsOf(finding);
  item.querySelector("button").onclick = () => change(findings.filter((other) => other !== finding));
  for (const select of item.querySelectorAll("select")) {
    select.value = finding[select.dataset.part];
    select.onchange = () => {
      finding[select.dataset.part] = select.value;
      updateForm();
      keep();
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
  form.querySelector(".mending").hidden = !findings.length;
  reminder.hidden = true;
}

function show() {
  list.replaceChildren(...findings.map(row));
  CSS.highlights?.set("finding", new Highlight(...findings.map(rangeOf)));
  updateForm();
}

function keep() {
  if (draftName) saveDraft(draftName, { findings, note: note?.value });
  form.dispatchEvent(new Event("draft"));
}

function change(changed) {
  findings = changed;
  show();
  keep();
}

function add(category) {
  const passage = selectedPassage();
  if (!passage) return;
  change([...findings, { ...passage, group: offeredGroup(passage), category }]);
  getSelection().removeAllRanges();
  list.lastElementChild.scrollIntoView({ block: "nearest" });
  list.lastElementChild.querySelector("select:invalid")?.focus();
}

function offeredGroup(passage) {
  const groups = cursor.groupsOf(passage);
  return groups[passedOver % groups.length] ?? "";
}

/** Show what a number key would do with the selection. */
function offer() {
  if (!cursor) return;
  const passage = selectedPassage();
  const place = JSON.stringify(passage);
  if (place !== offerLine.dataset.offer) passedOver = 0;
  offerLine.dataset.offer = place;
  offerLine.hidden = !passage;
  form.querySelector("[data-without-offer]").hidden = Boolean(passage);
  form.querySelector("[data-names]").textContent = cursor.progress;
  for (const button of categories) button.disabled = !passage;
  if (!passage) return;
  const option = blankRow.querySelector(`[data-part=group] [value="${offeredGroup(passage)}"]`);
  offerLine.querySelector("strong").textContent = option.textContent;
  offerLine.querySelector("button").hidden = cursor.groupsOf(passage).length < 2;
}

for (const button of categories) button.onclick = () => add(button.dataset.category);
document.addEventListener("click", (event) => {
  const step = event.target.closest("[data-step]")?.dataset.step;
  if (!step) return;
  STEPS[step]();
  offer();
});
hateful.onclick = (event) => {
  if (findings.length > 0) return;
  event.preventDefault();
  reminder.hidden = false;
  add("");
};
form.querySelector("[data-mend=group]").onclick = () => list.lastElementChild.querySelector("select").focus();
form.querySelector("[data-mend=remove]").onclick = () => change(findings.slice(0, -1));
// Pressing one of these must leave the selection where it is.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest(".marking, [data-step]")) event.preventDefault();
});
note?.addEventListener("input", keep);
document.addEventListener("selectionchange", offer);

// Dragging the handles of a selection is slow, so a tap takes a sentence and a second tap lets go.
let mayTap = false;
document.addEventListener("pointerdown", (event) => {
  mayTap = event.pointerType === "touch" && !selectedPassage();
});
document.addEventListener("click", (event) => {
  if (mayTap && event.target.closest("#title, #text")) cursor.toPoint(event.clientX, event.clientY);
});

if (document.getElementById("text")) edit(form.dataset.draft);
