// Where sentences end. The reader can add the next one with a key, so a rough rule serves.

const WIDEST_PRINTED_LINE = 160;
const LINE_END = /(?<!\n)\n(?!\n)/g;
const LINE_END_BEFORE_SMALL_LETTER = /(?<!\n)\n(?=\p{Ll})/gu;
// Such as "Dr." and "Hz.", or an initial.
const ABBREVIATION = /(?:^|[\s.(])(?:\p{Lu}\p{Ll}?|Prof|Doç|Yrd|Org|Gen)\. *$/u;
// The segmenter misses an end that has no space after it, or a number, or the next quotation.
const MISSED_END = /(?<=\p{Ll}{2}[.!?])(?=\p{Lu}\p{Ll}| \d)|(?<=[.!?]["”], )(?=["“])/u;
const segmenter = new Intl.Segmenter("tr", { granularity: "sentence" });

/** The pieces are as long as the text, all together. */
export function splitSentences(text) {
  // A printed line may end anywhere in a sentence. In web text a line is a paragraph or a subhead.
  const isPrinted = text.split("\n").every((line) => line.length <= WIDEST_PRINTED_LINE);
  const unwrapped = text.replace(isPrinted ? LINE_END : LINE_END_BEFORE_SMALL_LETTER, " ");
  const pieces = [];
  for (const { segment } of segmenter.segment(unwrapped)) {
    const opening = ABBREVIATION.test(pieces.at(-1)?.slice(-10) ?? "") ? pieces.pop() : "";
    pieces.push(...(opening + segment).split(MISSED_END));
  }
  return pieces;
}
