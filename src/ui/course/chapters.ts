export interface Chapter {
  title: string;
  about: string;
  /** Bundled scenarios, by name. Each needs only what those before it have taught. */
  scenarios: readonly string[];
}

export const CHAPTERS: readonly Chapter[] = [
  {
    title: 'Rollouts',
    about: 'How machines are replaced a few at a time, and what can hold one back.',
    scenarios: ['rolling-update', 'surge-and-unavailability', 'drain-blocked-by-budget'],
  },
  {
    title: 'Which machine goes',
    about: 'How a shrinking set chooses, and when a health check steps in.',
    scenarios: ['delete-policies', 'delete-annotation-ignored', 'health-check-gives-up'],
  },
  {
    title: 'Two machine APIs',
    about: 'OpenShift keeps each machine in both, with one of them in charge.',
    scenarios: ['authority-and-migration', 'deleted-set-machine-returns'],
  },
  {
    title: 'Autoscaling',
    about: 'Pending Pods bring machines, and idle or failed machines are given back.',
    scenarios: ['scaling-up-and-down', 'failed-machines-never-scaled-down'],
  },
  {
    title: 'Hosted clusters',
    about: 'A NodePool drives the same objects, and sums up their status.',
    scenarios: ['replace-or-in-place', 'rollout-complete-too-early'],
  },
  {
    title: 'Growing from zero',
    about: 'The autoscaler must know a machine’s size before there is one to look at.',
    scenarios: ['empty-group-learns-its-size', 'inplace-pool-stuck-at-zero'],
  },
];
