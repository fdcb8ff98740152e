import { formatDuration } from '../../engine/duration';
import { plural, type Rule, type Source } from '../../engine/rule';
import type { Cause } from './diagnosis';

export interface TargetFacts {
  check: string;
  machine: string;
  cause: Cause;
  /** The key of its Node. */
  because?: string[];
}

interface Counts {
  check: string;
  total: number;
  notHealthy: number;
  /** Such as `at most 1 (40% of 3, rounded down)`. */
  limit: string;
}

export interface HealthRules {
  paused: Rule<{ check: string }>;
  suspect: Rule<TargetFacts>;
  allowed: Rule<Counts>;
  shortCircuited: Rule<Counts>;
}

function ailment({ machine, cause }: TargetFacts): string {
  switch (cause.kind) {
    case 'failed':
      return `${machine} has failed`;
    case 'annotated':
      return `${machine} is annotated for remediation`;
    case 'node-gone':
      return `The Node of ${machine} is gone`;
    case 'no-node':
      return `${machine} has no Node`;
    case 'condition':
      return `${cause.on === 'Node' ? 'The Node of ' : ''}${machine} has ${cause.type}=${cause.status}`;
  }
}

/** The start of a sentence on an unhealthy Machine. */
export function verdict(facts: TargetFacts): string {
  const { cause } = facts;
  return ailment(facts) + ('timeoutMs' in cause ? ` after the ${formatDuration(cause.timeoutMs)} allowed` : '');
}

export function healthRules(controller: string, source: (symbol: string) => Source, reconcile: string): HealthRules {
  const evidence = 'read';
  return {
    paused: {
      id: `${controller}/paused`,
      effect: 'waits',
      source: source('Reconcile'),
      evidence,
      say: ({ check }) => `Health check ${check} is paused, so it looks at no machine.`,
      release: () => 'It goes on when the pause is lifted.',
    },
    suspect: {
      id: `${controller}/suspect`,
      effect: 'waits',
      source: source(reconcile),
      evidence,
      say: (facts) =>
        'timeoutMs' in facts.cause
          ? `${ailment(facts)}, and health check ${facts.check} gives it ${formatDuration(facts.cause.timeoutMs)}.`
          : `${ailment(facts)}, and health check ${facts.check} gets to it within seconds.`,
      release: () => 'It counts as unhealthy if that lasts longer.',
    },
    allowed: {
      id: `${controller}/allowed`,
      effect: 'reports',
      source: source('isAllowedRemediation'),
      evidence,
      say: ({ check, total, notHealthy, limit }) =>
        `Health check ${check} finds ${notHealthy} of ${plural(total, 'machine')} not healthy and accepts ${limit}, so it may remediate.`,
    },
    shortCircuited: {
      id: `${controller}/short-circuited`,
      effect: 'waits',
      source: source('isAllowedRemediation'),
      evidence,
      say: ({ check, total, notHealthy, limit }) =>
        `Health check ${check} finds ${notHealthy} of ${plural(total, 'machine')} not healthy and accepts ${limit}, so it remediates none.`,
      release: () => 'It acts again when enough machines are healthy, or its limit is raised.',
    },
  };
}
