import { fieldsIn, isPlaceholder, listIn, textIn } from '../fields';
import type { HyperShiftProvider } from '../platform';

// openshift/hypershift 3ee9615567: api/hypershift/v1beta1/aws.go, and aws.go of the NodePool controller.

export const hypershift: HyperShiftProvider = {
  hostedFields: (region) => ({ region, cloudProviderConfig: { subnet: { id: 'subnet-0demo' } } }),
  poolFields: { subnet: { id: 'subnet-0123456789abcdef0' } },
  tagsField: 'resourceTags',
  poolConditions: ({ ami }) => ({
    ...(!ami && { ValidPlatformImage: 'Bootstrap AMI is "ami-0123456789abcdef0"' }),
    AWSSecurityGroupAvailable: 'NodePool has a default security group',
  }),
  subnetProblem({ subnet }) {
    if (!subnet) return 'Required value';
    const { id, filters } = fieldsIn(subnet);
    const valid = textIn(id).startsWith('subnet-') || isPlaceholder(textIn(id)) ? !filters : listIn(filters).length > 0;
    return valid
      ? undefined
      : 'Invalid value: "object": subnet is invalid, a valid subnet id or filters must be set, but not both';
  },
  isSpot: ({ placement }) => fieldsIn(placement).marketType === 'Spot',
};
