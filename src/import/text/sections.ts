/** What a part of a ticket is for. `header` is all before the first heading. */
export type Section = 'header' | 'description' | 'version' | 'steps' | 'actual' | 'expected' | 'workaround' | 'other';

export interface Heading {
  section: Section;
  title: string;
  /** What follows it on its line. */
  rest: string;
}

const TITLES: [Section, string][] = [
  [
    'steps',
    String.raw`steps?(?: to reproduce(?: the (?:issue|bug|problem|behaviou?r))?| taken| performed)?|repro(?:duction|ducer)?(?: steps)?|(?:how )?to reproduce(?: it)?|how (?:can we|do we|do you) reproduce it|what (?:steps did you take(?: and what happened)?|(?:i|we) did|did you do)|procedure`,
  ],
  [
    'actual',
    String.raw`(?:actual|observed|current)(?: (?:results?|behaviou?r|outcome))?|what (?:actually )?happen(?:ed|s)(?: instead)?|what did you see(?: instead)?`,
  ],
  [
    'expected',
    String.raw`expected(?: (?:results?|behaviou?r|outcome))?|what (?:did |do )?(?:you|i|we) expect(?:ed)?(?: to (?:happen|see))?|what behaviou?r did you expect(?: to see)?|what should happen|desired behaviou?r`,
  ],
  [
    'version',
    String.raw`version-release number(?: of selected component)?|versions?|environment|(?:what|which) (?:k8s |kubernetes )?version[\w ]{0,40}|(?:cluster[ -]api|capi|(?:cluster[ -])?autoscaler|kubernetes|openshift|ocp|okd|component|hypershift) version`,
  ],
  ['workaround', String.raw`work-?arounds?|(?:possible|proposed|suggested) (?:fix|solution)|next steps|action plan`],
  [
    'description',
    String.raw`description(?: of (?:the )?problem)?|describe the (?:bug|issue|problem)|problem(?: description)?`,
  ],
  [
    'other',
    String.raw`additional (?:info(?:rmation)?|context|notes)|how reproducible|debug information|anything else[\w ]{0,40}|logs|label\(s\) to be applied`,
  ],
];

const HEADINGS = TITLES.map(([section, titles]): [Section, RegExp] => [
  section,
  new RegExp(String.raw`^(${titles})(?: ?\([^()]{0,80}\))?[*_]{0,2} ?(?:[:?]{1,2}[*_]{0,2}:?|$)(.*)$`, 'is'),
]);
const MARKS = /^\s*(?:#{1,6} |h[1-6]\. ?)?\s*[*_]{0,2}/;
const MARKED = /^\s*(?:#{2,6}|h[1-6]\.) +\S/;
const NEW_MESSAGE = /^\s*Comment \d+\b|added a comment|commented (?:on )?\w|^On .{6,80} wrote:$/;

/** The headings of Jira's template, which may stand in the middle of a line that has lost its breaks. */
export const INLINE_HEADING =
  /(?<![#*]|h\d\.|\s) +(?=(?:h\d\. |#{2,} |\*{1,2})?(?:Description of problem|Version-Release number|How reproducible|Steps to [Rr]eproduce|Actual [Rr]esults?|Expected [Rr]esults?|Additional [Ii]nfo)[^:.]{0,50}:)/;

export function headingOf(line: string): Heading | undefined {
  // A manifest's fields are in lower case.
  if (line.length > 100_000 || /^\s*(?!(?:steps|repro|expected|actual): \w+ \w+ )[a-z]\w*:/.test(line))
    return undefined;
  const text = line.replace(MARKS, '');
  for (const [section, pattern] of HEADINGS) {
    const [, title, rest = ''] = pattern.exec(text) ?? [];
    if (title) return { section, title, rest: rest.trim() };
  }
  if (MARKED.test(line) || NEW_MESSAGE.test(line)) return { section: 'description', title: text, rest: '' };
  return undefined;
}
