import leven from 'leven';
import { isPlain } from '../scrub/vocabulary';

const TERMS = (
  'create created delete deleted remove removed scale scaled annotate annotated annotation terminate terminated stopped ' +
  'change changed install apply applied deploy deployed machine machines machineset machinesets machinedeployment nodepool ' +
  'replica replicas instance instances autoscaler clusterautoscaler machineautoscaler machinehealthcheck deployment ' +
  'workload invalid policy oldest newest minutes condition cluster console'
).split(' ');

const WORD = /(?<![\w./=:-])[A-Za-z]{5,}(?![\w/=-]|\.\w)/g;
/** Two letters that have changed places count as two slips. */
const TWO_SLIPS_FROM = 8;

/** Mends slips in the words that steps hang on. Real words, and the ticket's names, stay. */
export function respelled(sentence: string, known: ReadonlySet<string>): string {
  return sentence.replace(WORD, (word) => {
    const lower = word.toLowerCase();
    if (TERMS.includes(lower) || known.has(lower) || /[a-z][A-Z]/.test(word)) return word;
    const near = TERMS.filter((term) => term[0] === lower[0]).map((term) => ({ term, slips: leven(term, lower) }));
    const [best] = near.sort((a, b) => a.slips - b.slips);
    const swapped = best?.slips === 2 && [...best.term].sort().join() === [...lower].sort().join();
    const isSlip = best && (best.slips === 1 || swapped || (best.slips === 2 && lower.length > TWO_SLIPS_FROM));
    return isSlip && (!isPlain(word) || best.term === `${lower}e`) ? best.term : word;
  });
}
