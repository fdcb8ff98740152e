// A link as it comes out of a chat, a ticket or a mail.

/** Also as a browser spells them once the link is pasted into it. `linkFragment` writes a space as `+`. */
const GAP = String.raw`(?:[\s\u00ad\u200b\u2060]|%20|%0[9AD]|%C2%A[0D]|%E2%80%8B|<w?br ?/?>)`;
/** With the marks of a quoted reply that follow it. */
const BREAK = new RegExp(`${GAP}(?:${GAP}|>|%3E|&gt;)*`, 'gi');
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"' };
/** A fragment that is percent-encoded as a whole, as it is inside a mail filter's address. */
const ENCODED = /(?:#|%(?:25)*23)\w+%(?:25)*3D[^#&]*/i;
const MOST_ENCODINGS = 3;
const FRAGMENT = /#[^#<>"'`|()[\]{}“”‘’«»]*/g;
/** Sentence punctuation and emphasis, and the closing marks that a browser encodes. */
const TAIL = /(?:[.,;:!?*~]|%22|%3E|%60|%E2%80%9[9D]){1,12}$/i;
const OPENING = /^[^\w#]*(?:\[[^\]|\n]*(?:\]\(|\|))?(?:https?(?::|%3A)|#\w+\\?=)/i;

function character(code: string, radix: number = 16): string {
  return String.fromCharCode(parseInt(code, radix));
}

function unescaped(text: string): string {
  return text
    .replace(/\\u00([2-7][\da-f])/gi, (_, code) => character(code))
    .replaceAll('\\', '')
    .replace(BREAK, '')
    .replace(/&(?:amp;)*(?:(amp|lt|gt|quot)|#0*(\d\d)|#x0*([\da-f]{2}));/gi, (_, name, decimal, hex) =>
      name ? (ENTITIES[name.toLowerCase()] ?? '') : decimal ? character(decimal, 10) : character(hex),
    );
}

function unwrapped(text: string): string {
  let plain = unescaped(text);
  for (let depth = 0; depth < MOST_ENCODINGS; depth++) {
    const [encoded] = ENCODED.exec(plain) ?? [];
    if (!encoded || !/^%|%(?:25)*26|%25/.test(encoded)) break;
    plain = unescaped(encoded.replace(/%([2-7][\dA-F])/gi, (_, code) => character(code)));
  }
  // No value holds a bare `=`, so what stands before one is a separator and a name.
  return plain.replace(/([#&]\w+)%3D/gi, '$1=').replace(/%(2[36])(?=\w+=)/g, (_, code) => character(code));
}

/** Whether a text is one link and nothing else, whatever is wrapped around it. */
export function isLink(text: string): boolean {
  if (/^(?:[a-z]+:\/\/[^\s#]*)?#\S*$/.test(text.trim())) return true;
  const opening = OPENING.exec(text.slice(0, 500))?.[0];
  // A ticket may begin with a link too, but goes on in sentences.
  if (!opening || /(?: [a-z]{1,15}){4}\b/i.test(text.slice(opening.length).replace(/\|.*/, ''))) return false;
  return /#(?:format|scenario|data)=/.test(unwrapped(text));
}

/** The fragment, without its `#`. Of a link that is written twice, as label and as target, it is the longer. */
export function fragmentOf(text: string): string {
  const plain = unwrapped(text);
  const fragments = (plain.includes('#') ? plain : `#${plain}`).match(FRAGMENT) ?? [];
  return fragments
    .reduce((longest, next) => (next.length > longest.length ? next : longest), '#')
    .slice(1)
    .replace(TAIL, '');
}
