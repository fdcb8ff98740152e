import type { Family } from '../../model/family';
import type { Controller } from '../../runtime/controller';
import { admission } from './admission';

const kubernetes: Family = {
  name: 'kubernetes',
  controllers: Object.values(import.meta.glob<Controller>('./*/controller.ts', { eager: true, import: 'default' })),
  admission,
};

export default kubernetes;
