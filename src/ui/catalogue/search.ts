import type { KnownBug } from '../../explore/catalogue';
import { OPENSHIFT_RELEASES } from '../../versions/releases';

function loose(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}.]+/gu, ' ');
}

/** The bugs that have every word, those with most of them in the title first. An OpenShift release finds those that it lacks a fix for. */
export function searchBugs(bugs: readonly KnownBug[], query: string): KnownBug[] {
  const words = loose(query)
    .split(' ')
    .map((word) => word.replace(/\.+$/, ''))
    .filter(Boolean);
  const isRelease = (word: string): boolean =>
    word !== 'main' && OPENSHIFT_RELEASES.some((release) => release === word);
  const inTitle = ({ title }: KnownBug): number => words.filter((word) => loose(title).includes(word)).length;
  return bugs
    .filter(({ title, summary, ids, fixedIn, lackedBy, words: more }) => {
      const text = loose([title, summary, ...ids, fixedIn, more].join(' '));
      return words.every((word) => (isRelease(word) ? lackedBy.includes(word) : text.includes(word)));
    })
    .sort((a, b) => Number(!a.scenario) - Number(!b.scenario) || inTitle(b) - inTitle(a));
}
