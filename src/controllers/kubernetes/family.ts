import type { Family } from '../../model/family';
import type { Controller } from '../../runtime/controller';

const kubernetes: Family = {
  name: 'kubernetes',
  controllers: Object.values(import.meta.glob<Controller>('./*/controller.ts', { eager: true, import: 'default' })),
};

export default kubernetes;
