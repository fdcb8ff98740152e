export interface Chapter {
  title: string;
  about: string;
  /** Bundled scenarios, by name. Each needs only what those before it have taught. */
  scenarios: readonly string[];
}

export const CHAPTERS: readonly Chapter[] = [
  {
    title: 'Machines and their sets',
    about: 'How machines are replaced, and how a set picks the one to delete.',
    scenarios: [
      'rolling-update',
      'surge-and-unavailability',
      'delete-policies',
      'delete-annotation-ignored',
      'drain-blocked-by-budget',
    ],
  },
];
