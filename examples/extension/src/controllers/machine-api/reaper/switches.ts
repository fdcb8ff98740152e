import type { Switch } from '../../../versions/switch';

export const reapsFailedMachines: Switch<boolean> = {
  name: 'reapsFailedMachines',
  component: 'machine-api',
  values: [
    { value: false, means: 'A Failed Machine stays until someone deletes it.' },
    { value: true, means: 'A Failed Machine is deleted once it is ten minutes old.' },
  ],
  changes: [],
};
