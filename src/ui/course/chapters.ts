export interface Chapter {
  title: string;
  about: string;
  /** Bundled scenarios, by name. Each needs only what those before it have taught. */
  scenarios: readonly string[];
}

export const CHAPTERS: readonly Chapter[] = [
  {
    title: 'Machines and their sets',
    about: 'How machines are made, replaced and chosen for deletion.',
    scenarios: ['rolling-update'],
  },
];
