import { cordonVerb } from '../cordon';

export default cordonVerb('cordon', 'Keep new pods off a Node.');
