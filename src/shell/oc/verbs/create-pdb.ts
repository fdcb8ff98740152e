import type { Verb } from '../../command';
import { fail } from '../../failure';
import { CREATE_FLAGS, createGenerated, soleName } from '../creation';
import { parseLabelSelector } from '../selectors';

function countOrPercent(text: string | undefined): number | string | undefined {
  if (text !== undefined && !/^\d+%?$/.test(text)) fail(`"${text}" is neither a count nor a percentage`);
  return text === undefined || text.endsWith('%') ? text : Number(text);
}

export default {
  name: 'create poddisruptionbudget',
  aliases: ['create pdb'],
  usage: 'NAME --selector=SELECTOR --min-available=N|--max-unavailable=N',
  summary: 'Create a PodDisruptionBudget.',
  flags: {
    ...CREATE_FLAGS,
    selector: { type: 'string', help: 'The labels of its pods.' },
    'min-available': { type: 'string', help: 'A count or a percentage.' },
    'max-unavailable': { type: 'string', help: 'A count or a percentage.' },
  },
  run(call, args): void {
    const { matchLabels = {}, matchExpressions = [] } = parseLabelSelector(
      args.string('selector') || fail('a selector must be specified'),
    );
    const [minAvailable, maxUnavailable] = ['min-available', 'max-unavailable'].map((flag) =>
      countOrPercent(args.string(flag)),
    );
    if (minAvailable === undefined && maxUnavailable === undefined)
      fail('one of min-available or max-unavailable must be specified');
    if (minAvailable !== undefined && maxUnavailable !== undefined)
      fail('min-available and max-unavailable cannot be both specified');
    const others = matchExpressions.filter(({ key, operator }): boolean => operator !== 'In' || !(key in matchLabels));
    const selector = { matchLabels, matchExpressions: others.length > 0 ? others : undefined };
    createGenerated(call, args, {
      apiVersion: 'policy/v1',
      kind: 'PodDisruptionBudget',
      metadata: { name: soleName(args) },
      spec: { minAvailable, maxUnavailable, selector },
    });
  },
} satisfies Verb;
