import { commandWithVerbs, type Verb } from '../command';

export default commandWithVerbs(['sim'], {
  summary: 'sim does what only a simulator can. A fault lasts until --for has passed, or sim clear.',
  verbs: Object.values(import.meta.glob<Verb>('../sim/verbs/*.ts', { eager: true, import: 'default' })),
});
