export { readLink } from '../../scenario/link';
export { parseScenario, scenarioText } from '../../scenario/parse';
