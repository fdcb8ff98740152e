export { linkFragment, readLink } from '../../scenario/link';
export { parseScenario, scenarioText } from '../../scenario/parse';
