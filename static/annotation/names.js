// The group names in the article, in reading order.

import { rangeOf, sentenceAt } from "./passages.js";

const mentions = JSON.parse(document.getElementById("mentions").textContent);
const names = ["title", "text"].flatMap((part) =>
  mentions[part].map(([group, start, end]) => ({ part, group, start, end })),
);
let visited = null;

/** The slug of the group that is named in the passage or nearest to it, or "". */
export function nearestGroup(passage) {
  const distance = ({ part, start, end }) =>
    part === passage.part ? Math.max(0, start - passage.end, passage.start - end) : Infinity;
  // Of two names in one sentence, the one that the reader jumped to is meant.
  const candidates = visited ? [visited, ...names] : names;
  const nearest = candidates.reduce((a, b) => (distance(b) < distance(a) ? b : a), candidates[0]);
  return nearest?.group ?? "";
}

/** Select the sentence of the next name, so that a finding needs no mouse. */
export function selectNextName() {
  if (!names.length) return;
  visited = names[(names.indexOf(visited) + 1) % names.length];
  const range = rangeOf(sentenceAt(visited));
  getSelection().removeAllRanges();
  getSelection().addRange(range);
  const { top, bottom } = range.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight / 2) scrollBy(0, top - innerHeight / 4);
}
