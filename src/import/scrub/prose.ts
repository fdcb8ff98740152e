import { LETTER, type Mask } from './mask';
import { PLACEHOLDER, type Placeholders } from './placeholders';
import { isPlain, isTechnical, wordsIn } from './vocabulary';

const ADDRESS = String.raw`(?:https?://|arn:aws)[^\s'"\x60<>]*[^\s'"\x60<>.,;)]|[\w.+-]+@[\w-]+(?:\.[\w-]+)+`;
const QUOTED = String.raw`"[^"\n]+"|'[^'\n]+'|\x60[^\x60\n]+\x60|“[^”\n]+”`;
const CLAUSE_END = String.raw`(?:and|then|to|for|in|on|at|of|from|with|when|if|as|so|that|which|has|have|does|will|expire[sd]?|again)\b`;
const CLAUSE = String.raw`(?!${CLAUSE_END})[^\s,;.)]\S*?(?: (?!${CLAUSE_END})\S+?)*?(?=[,;.)]*(?:\s+${CLAUSE_END}|$)|[,;.)]+\s)`;

/** A credential may be made of common words, and only the words before it give it away. */
const INTRODUCED = new RegExp(
  String.raw`(?<=(?:pass(?:word|phrase|code|wd)|\bpwd|\bpin|token)s?(?:\s*[:=]\s*|\s+(?:(?:is|was|to|of)\s+)?)` +
    String.raw`|(?:secret|key|credential|user(?:name)?|login|account)s?(?:\s*[:=]\s*|\s+(?:is|was)\s+(?=\S+(?:$|\s+${CLAUSE_END}))))` +
    String.raw`(?!(?:is|was)\s|[:=])(?:${QUOTED}|${CLAUSE})`,
  'gim',
);

/** A word, with whatever punctuation a password may have inside it. */
const WORD = new RegExp(`${ADDRESS}|${LETTER}+(?:[-_.+!#$%&*?@^~]+${LETTER}+)*`, 'g');
/** In a command, a common word may still be a value. */
const BEFORE_VALUE = /(?:=|\S:|(?:^|\s)--?[a-z-]+\s+)['"]?$/;
const ONLY_PLACEHOLDER = new RegExp(`^(?:${PLACEHOLDER})$`);

/** Three common words in a row may be a passphrase. */
const MOST_JOINED_WORDS = 2;

/** A line that does not begin as a sentence does, up to its first quotation mark or comment. */
const IN_ARGUMENTS = /^(?![A-Z][a-z]*\s).*?(?:[\s=]['"]|\s#)/;

/**
 * Keeps the common words of English, those of the field, and the names that the scenario has anyway.
 * If it `mayBeCommand`, a common word in a command's quoted arguments is a value, and goes.
 */
export function hideInProse(
  text: string,
  mask: Mask,
  placeholders: Placeholders,
  mayBeCommand: boolean = false,
): string {
  const hide = (value: string): string => (ONLY_PLACEHOLDER.test(value) ? value : placeholders.for(value));
  const isCommon = (word: string): boolean =>
    isPlain(word) && wordsIn(word).length <= MOST_JOINED_WORDS && !mask.isConcealed(word);
  const isName = (word: string): boolean =>
    isTechnical(word) ||
    (/[a-z]{2}/i.test(word) && word.split(/[-_.]/).every((token) => isTechnical(token) || mask.hasKeptToken(token)));
  // "The token is refreshed" introduces nothing.
  return text
    .replace(INTRODUCED, (value) => (/^[a-z]{3,}ed$/.test(value) && isPlain(value) ? value : hide(value)))
    .replace(WORD, (word, at: number, whole: string) => {
      const isValue =
        BEFORE_VALUE.test(whole.slice(Math.max(0, at - 30), at)) ||
        (mayBeCommand && IN_ARGUMENTS.test(whole.slice(0, at)));
      return mask.isKept(word) || isName(word) || (!isValue && isCommon(word)) ? word : hide(word);
    });
}
