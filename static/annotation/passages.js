// Between the browser's ranges and passages: `{part, start, end}`, where the part is "title" or
// "text". Passages count code points, as the server does; the browser counts UTF-16 units.

const PARTS = ["text", "title"];
const element = (part) => document.getElementById(part);
const letters = (part) => [...element(part).textContent];
const length = (text) => [...text].length;

export const wordsOf = ({ part, start, end }) => letters(part).slice(start, end).join("");

export const wholeTitle = () => ({ part: "title", start: 0, end: letters("title").length });

/** The selected passage without the space around it, or null. A headline counts as a whole. */
export function selectedPassage() {
  const selection = getSelection();
  if (selection.isCollapsed) return null;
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

/** The sentence around a passage. */
export function sentenceAt({ part, start, end }) {
  // A printed line may end in the middle of a sentence; an empty line never does.
  const text = element(part).textContent.replace(/(?<!\n)\n(?!\n)/g, " ");
  const sentences = new Intl.Segmenter("tr", { granularity: "sentence" }).segment(text);
  const { index, segment } = sentences.containing(units(part, start));
  const first = length(text.slice(0, index));
  return { part, start: first, end: Math.max(end, first + length(segment.trimEnd())) };
}

const units = (part, offset) => letters(part).slice(0, offset).join("").length;

function within(part, range) {
  if (!range.intersectsNode(element(part))) return null;
  const before = (node, offset) => {
    const head = new Range();
    head.selectNodeContents(element(part));
    const side = head.comparePoint(node, offset);
    if (side < 0) return 0;
    if (side === 0) head.setEnd(node, offset);
    return length(head.toString());
  };
  const start = before(range.startContainer, range.startOffset);
  const words = wordsOf({ part, start, end: before(range.endContainer, range.endOffset) });
  if (!words.trim()) return null;
  return {
    part,
    start: start + length(words) - length(words.trimStart()),
    end: start + length(words.trimEnd()),
  };
}

function point(part, offset) {
  const nodes = document.createTreeWalker(element(part), NodeFilter.SHOW_TEXT);
  let left = units(part, offset);
  while (nodes.nextNode() && left > nodes.currentNode.length) left -= nodes.currentNode.length;
  return [nodes.currentNode, left];
}
