import { cordonVerb } from '../cordon';

export default cordonVerb('uncordon', 'Let new pods onto a Node again.');
