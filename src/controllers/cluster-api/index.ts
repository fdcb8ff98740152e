// What the shell, import and restoring share with these controllers, as real clients share upstream's libraries.

export { eitherCondition } from './common/closing';
export { infraTemplateOf } from './common/template';
export { launchRequest } from './infrastructure/request';
