import { DAY, HOUR, MINUTE, SECOND } from '../../engine/duration';

// Numbers and lengths of time, as people write them.

const WORDS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty'.split(
    ' ',
  );
const OTHER_WORDS: Record<string, number> = {
  ...{ thirty: 30, forty: 40, fifty: 50, sixty: 60, ninety: 90 },
  ...{
    a: 1,
    an: 1,
    another: 1,
    single: 1,
    both: 2,
    empty: 0,
    no: 0,
    'a couple of': 2,
    'a few': 3,
    several: 5,
    some: 3,
  },
};
const UNITS: Record<string, number> = { s: SECOND, m: MINUTE, h: HOUR, d: DAY };

/** Sources of patterns, with no groups. */
export const NUMBER = String.raw`(?:\d+|(?:twenty|thirty|forty|fifty)[ -](?:one|two|three|four|five|six|seven|eight|nine)|${WORDS.toReversed().join('|')}|thirty|forty|fifty|sixty|ninety)`;
const PART = String.raw`(?:\d+(?:\.\d+)?(?: ?(?:-|to|~) ?\d+)?\+?|${NUMBER}|a couple of|a few|several|some|another|an?)(?: more)?[ -]?(?:sec(?:ond)?s?|min(?:ute)?s?|h(?:ou)?rs?|days?)\b|\d+(?:\.\d+)?[smhd](?![a-z])`;
export const DURATION = String.raw`(?:half an? hour|(?:a )?quarter of an hour|overnight|(?:${PART})(?: and a half|(?: and)? ?(?:${PART}))?)`;

export function numberOf(text: string): number | undefined {
  const word = text.toLowerCase();
  if (/^\d+(?:\.\d+)?$/.test(word)) return Number(word);
  const [tens, ones] = /^\w+ty[ -]\w+$/.test(word) ? word.split(/[ -]/).map(numberOf) : [];
  if (tens && ones) return tens + ones;
  return WORDS.includes(word) ? WORDS.indexOf(word) : Object.hasOwn(OTHER_WORDS, word) ? OTHER_WORDS[word] : undefined;
}

/** Milliseconds, for the first length of time in a text. Of a range, its upper end. */
export function durationOf(text: string): number | undefined {
  const phrase = new RegExp(`(?<![\\w.-])${DURATION}`, 'i').exec(text)?.[0].toLowerCase();
  if (!phrase) return undefined;
  if (phrase === 'overnight') return 10 * HOUR;
  if (/^half|quarter/.test(phrase)) return phrase.startsWith('half') ? HOUR / 2 : HOUR / 4;
  let totalMs = 0;
  for (const [part] of phrase.matchAll(new RegExp(PART, 'g'))) {
    const [, amount = '', unit = ''] =
      /^(?:\d+ ?(?:-|to|~) ?)?(.+?)\+?(?: more)?[ -]?(s|m|h|d)(?:ec\w*|in\w*|o?u?rs?|ays?)?$/.exec(part) ?? [];
    totalMs += ((numberOf(amount) ?? 0) + (phrase.endsWith('and a half') ? 0.5 : 0)) * (UNITS[unit] ?? 0);
  }
  return Math.round(totalMs);
}
