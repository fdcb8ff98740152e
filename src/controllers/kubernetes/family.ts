import type { Family } from '../../model/family';
import type { Controller } from '../../runtime/controller';
import { admission } from './admission';
import { restorers } from './restore';
import { storageRestorers } from './storage/restore';

const kubernetes: Family = {
  name: 'kubernetes',
  controllers: Object.values(import.meta.glob<Controller>('./*/controller.ts', { eager: true, import: 'default' })),
  admission,
  restorers: [...restorers, ...storageRestorers],
};

export default kubernetes;
