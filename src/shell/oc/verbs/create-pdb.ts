import type { Verb } from '../../command';
import { fail } from '../../failure';
import { BUDGET_FLAGS, budgetManifest } from '../../generate/workloads';
import { CREATE_FLAGS, createGenerated, soleName } from '../creation';
import { parseLabelSelector } from '../selectors';

export default {
  name: 'create poddisruptionbudget',
  aliases: ['create pdb'],
  usage: 'NAME --selector=SELECTOR --min-available=N|--max-unavailable=N',
  summary: 'Create a PodDisruptionBudget.',
  flags: {
    ...CREATE_FLAGS,
    selector: { type: 'string', help: 'The labels of its pods.' },
    ...BUDGET_FLAGS,
  },
  run(call, args): void {
    const { matchLabels = {}, matchExpressions = [] } = parseLabelSelector(
      args.string('selector') || fail('a selector must be specified'),
    );
    if (!args.has('min-available') && !args.has('max-unavailable'))
      fail('one of min-available or max-unavailable must be specified');
    const others = matchExpressions.filter(({ key, operator }) => operator !== 'In' || !(key in matchLabels));
    const selector = { matchLabels, matchExpressions: others.length > 0 ? others : undefined };
    createGenerated(call, args, budgetManifest(args, { name: soleName(args) }, selector));
  },
} satisfies Verb;
