import type { Switch } from '../../../versions/switch';

export const cachedAwsProvider: Switch<boolean> = {
  name: 'cachedAwsProvider',
  component: 'hypershift',
  values: [
    { value: false, means: 'The only provider for AWS asks the cloud each time.' },
    { value: true, means: 'There is also aws-cached, which keeps the list of types for an hour.' },
  ],
  changes: [],
};
