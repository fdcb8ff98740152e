// What the shell, import and restoring share with these controllers, as real clients share upstream's libraries.

export { hasTemplateOf, revisionOf, sharedAnnotations, unhashed } from './deployment/revisions';
export { planDrain, tryEvict } from './drain/plan';
export { tellingWords } from './kubelet/outcome';
export { REVISION_LABEL, templateHash } from './workload/template';
