import type { Family } from '../../model/family';
import type { Controller } from '../../runtime/controller';
import { admission } from './admission';
import { restorers } from './restore';

const kubernetes: Family = {
  name: 'kubernetes',
  controllers: Object.values(import.meta.glob<Controller>('./*/controller.ts', { eager: true, import: 'default' })),
  admission,
  restorers,
};

export default kubernetes;
