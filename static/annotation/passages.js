// Between the browser's ranges and passages: `{part, start, end}`, where the part is "title" or
// "text". Passages count code points, as the server does; the browser counts UTF-16 units.

import { splitSentences } from "./sentences.js";

const PARTS = ["text", "title"];
const element = (part) => document.getElementById(part);
const letters = (part) => [...element(part).textContent];
const length = (text) => [...text].length;

export const wordsOf = ({ part, start, end }) => letters(part).slice(start, end).join("");

export const wholeTitle = () => ({ part: "title", start: 0, end: letters("title").length });

/** The selected passage without the space around it, or null. A headline counts as a whole. */
export function selectedPassage() {
  const selection = getSelection();
  if (selection.isCollapsed || !element("text")) return null;
  const range = selection.getRangeAt(0);
  for (const part of PARTS) {
    const passage = within(part, range);
    if (passage) return part === "title" ? wholeTitle() : passage;
  }
  return null;
}

export function rangeOf({ part, start, end }) {
  const range = new Range();
  range.setStart(...point(part, start));
  range.setEnd(...point(part, end));
  return range;
}

/** Select a passage, and bring it to where no panel covers it. */
export function select(passage) {
  const range = rangeOf(passage);
  getSelection().removeAllRanges();
  getSelection().addRange(range);
  const { top, bottom } = range.getBoundingClientRect();
  const isCovered = getComputedStyle(document.querySelector(".panel")).position === "fixed";
  const free = innerHeight * (isCovered ? 0.5 : 0.85);
  if (top < innerHeight / 8 || bottom > free) scrollBy(0, top - innerHeight / 4);
}

/** The headline, and then the sentences of the text. */
export function sentences() {
  const found = wholeTitle().end ? [wholeTitle()] : [];
  let start = 0;
  for (const words of splitSentences(element("text").textContent)) {
    if (words.trim()) found.push(trimmed("text", start, words));
    start += length(words);
  }
  return found;
}

/** The passages that the elements of this class cover. */
export function passagesOf(className) {
  return [...element("text").getElementsByClassName(className)].map((mark) => {
    const start = before("text", mark, 0);
    return { part: "text", start, end: start + length(mark.textContent) };
  });
}

export const overlap = (a, b) => a.part === b.part && a.start < b.end && b.start < a.end;

/** The letters on both sides of this point of the screen. */
export function lettersAt(x, y) {
  const { offsetNode, offset } = document.caretPositionFromPoint(x, y);
  const part = element("title").contains(offsetNode) ? "title" : "text";
  const start = before(part, offsetNode, offset);
  return { part, start: start - 1, end: start + 1 };
}

const units = (part, offset) => letters(part).slice(0, offset).join("").length;

function within(part, range) {
  if (!range.intersectsNode(element(part))) return null;
  const start = before(part, range.startContainer, range.startOffset);
  const words = wordsOf({ part, start, end: before(part, range.endContainer, range.endOffset) });
  return words.trim() ? trimmed(part, start, words) : null;
}

function trimmed(part, start, words) {
  return {
    part,
    start: start + length(words) - length(words.trimStart()),
    end: start + length(words.trimEnd()),
  };
}

/** How many code points of the part come before this point of the page. */
function before(part, node, offset) {
  const head = new Range();
  head.selectNodeContents(element(part));
  const side = head.comparePoint(node, offset);
  if (side < 0) return 0;
  if (side === 0) head.setEnd(node, offset);
  return length(head.toString());
}

function point(part, offset) {
  const nodes = document.createTreeWalker(element(part), NodeFilter.SHOW_TEXT);
  let left = units(part, offset);
  while (nodes.nextNode() && left > nodes.currentNode.length) left -= nodes.currentNode.length;
  return [nodes.currentNode, left];
}
