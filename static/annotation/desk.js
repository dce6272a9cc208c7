// The desk. A key puts the vote in the outbox and shows the next article, which is here already.
// The server hears of it afterwards, and answers with another one.

import { Stint, Stopwatch } from "./clocks.js";
import { Courier } from "./courier.js";
import { edit, hasDraft } from "./editor.js";
import { articleOf, Hand } from "./hand.js";
import { focusArticle } from "./keys.js";
import { Outbox, takesBack } from "./outbox.js";
import { showNotice, showStatus } from "./status.js";

const UNDO_DEPTH = 20;
const stage = document.getElementById("stage");
const views = Object.fromEntries([...stage.children].map((view) => [view.dataset.view, view]));
const slot = document.getElementById("in-hand");
const form = document.getElementById("verdict");
const undoForm = document.getElementById("undo");
const coder = Number(stage.dataset.coder);
const lease = 1000 * stage.dataset.leaseSeconds;

const outbox = new Outbox(coder);
const hand = new Hand([...slot.children], outbox);
const courier = new Courier(stage.dataset.sync, { pack, received, failed: report });
const stopwatch = new Stopwatch();
const stint = new Stint(coder, stage.dataset.breakMinutes);

let past = earlierActs(); // what Z takes back, each with its card if this page has shown it
let shown;
let closed = !slot.children.length;
let resting = false;
let hindrance = "";
let renewedAt = Date.now();
let today = Number(document.getElementById("today").textContent);

function earlierActs() {
  const { vote, article, label } = undoForm.dataset;
  const saved = vote ? [{ kind: "vote", id: vote.replaceAll("-", ""), article: Number(article), label }] : [];
  const lasts = new Map([...saved, ...outbox.acts].map((act) => [act.article, act]));
  return [...lasts.values()].filter((act) => !takesBack(act));
}

function headlineOf(card) {
  const { textContent: title } = card.querySelector("#title");
  return (title || card.querySelector("#text").textContent).slice(0, 60).toWellFormed();
}

function show() {
  // Leases that may have run out by now are no longer ours to read.
  if (Date.now() - renewedAt > 0.9 * lease) hand.keepOnly((card) => card === shown || isBack(card));
  const card = resting || hindrance === "elsewhere" ? undefined : hand.first;
  const view = card ? "room" : resting ? "break" : closed ? "closed" : "waiting";
  views[view].hidden = hindrance === "elsewhere";
  if (stage.children.length > 1 || !views[view].isConnected) stage.replaceChildren(views[view]);
  if (card && card !== shown) {
    slot.replaceChildren(card);
    edit(`${coder}:desk:${card.dataset.fingerprint}`);
    scrollTo(0, 0);
    focusArticle();
    stopwatch.restart();
  }
  shown = card;
  report();
}

const isBack = (card) => outbox.byArticle.has(articleOf(card));

function report() {
  const count = (kind) => outbox.acts.filter((act) => act.kind === kind).length;
  showStatus({
    unsent: outbox.acts.length,
    hasDraft: Boolean(shown) && hasDraft(),
    trouble: hindrance || courier.trouble,
    today: Math.max(0, today + count("vote") - count("undo")),
    undoable: hindrance === "elsewhere" ? undefined : past.at(-1),
  });
}

/** Nothing moves on screen unless the act is stored first. */
function perform(fields, then) {
  then(outbox.add(fields));
  hindrance = "";
  closed = false;
  show();
  courier.send();
}

function sendAway(fields) {
  const about = { article: articleOf(shown), headline: headlineOf(shown), handout: form.elements.handout.value };
  perform({ ...about, ...fields }, (act) => {
    past = [...past, { ...act, card: shown }].slice(-UNDO_DEPTH);
    hand.keepOnly((card) => card !== shown);
    resting = stint.isTooLong;
  });
}

function undo() {
  const { kind, id, article, headline, handout, card } = past.at(-1);
  const reverse = kind === "vote" ? { kind: "undo", vote: id } : { kind: "unskip", handout };
  perform({ ...reverse, article, headline }, () => {
    past.pop();
    if (card) hand.putFirst(card);
    resting = false;
  });
}

function pack() {
  return { coder, acts: outbox.parcel, holding: hand.articles };
}

function received({ acts }, answer, sentAt) {
  outbox.remove(acts);
  const refused = acts.filter((act) => act.id in answer.refused);
  for (const act of refused) showNotice(act.headline ?? "", answer.refused[act.id]);
  past = past.filter((act) => !(act.id in answer.refused));
  if (shown && !answer.hand.includes(articleOf(shown)) && !isBack(shown)) withdraw(refused);
  hand.update(answer, shown);
  stage.dataset.dealt = answer.hand.length;
  views.closed.innerHTML = answer.closed ?? "";
  closed = Boolean(answer.closed) && !outbox.acts.length;
  [today, renewedAt] = [answer.today, sentAt];
  show();
  if (outbox.acts.length) courier.send();
}

/** The article on screen is no longer ours. It stays only for the sake of a draft. */
function withdraw(refused) {
  const isTold = refused.some((act) => act.article === articleOf(shown));
  if (!isTold && hasDraft()) return;
  if (!isTold) showNotice(headlineOf(shown));
  hand.keepOnly((card) => card !== shown);
}

form.onsubmit = (event) => {
  event.preventDefault();
  const { value: verdict, lastElementChild: label } = event.submitter;
  const fields = { verdict, findings: form.elements.findings.value, note: form.elements.note.value };
  sendAway({ kind: "vote", form: fields, seconds: stopwatch.seconds, label: label.textContent });
};
// The second half of a double click would judge an article that nobody has read.
form.querySelector(".verdicts").onclick = (event) => event.detail < 2 || event.preventDefault();
form.addEventListener("draft", report);
document.getElementById("skip").onclick = () => sendAway({ kind: "skip", label: undoForm.dataset.skipped });
undoForm.onsubmit = (event) => {
  event.preventDefault();
  undo();
};
views.break.querySelector("button").onclick = () => {
  stint.restart();
  resting = false;
  show();
  courier.send();
};

for (const type of ["keydown", "pointerdown", "pointermove", "scroll"]) {
  addEventListener(type, noteActivity, { capture: true, passive: true });
}

/** Leases are renewed for someone who is there, and not for a tab that was left open. */
function noteActivity() {
  stint.noteActivity();
  if (shown && !courier.trouble && Date.now() - renewedAt > lease / 6) courier.send();
}

for (const type of ["online", "focus"]) addEventListener(type, () => courier.trouble && courier.send());
addEventListener("error", (event) => {
  if (event.error?.name !== "QuotaExceededError") return;
  event.preventDefault();
  hindrance = "storage";
  report();
});
addEventListener("pagehide", () => courier.farewell());
addEventListener("pageshow", (event) => event.persisted && location.reload());

// Two tabs would show the same articles, so the older one steps back.
const tabs = new BroadcastChannel(`mercek-desk:${coder}`);
tabs.onmessage = () => {
  courier.stop();
  hindrance = "elsewhere";
  show();
};
tabs.postMessage("opened");

show();
if (!closed || outbox.acts.length) courier.send();
