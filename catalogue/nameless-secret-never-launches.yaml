format: 1
title: A Machine with a nameless user-data secret stays Provisioning
summary: 'The Machine never gets an instance: failed to get user data: Secret "" not found.'
category: bug
tickets: [OCPBUGS-55135]
components: [Machine API]
about: |
  On AWS, the webhook supplied `worker-user-data` only where `userDataSecret` was absent, and let an empty name through.
cluster: openshift
settle: 1s
steps:
  - run: sim new machineset web --replicas 1 | yq '.spec.template.spec.providerSpec.value.userDataSecret.name = ""' | oc create -f -
  - run: sleep 90s
  - name: the Machine gets an instance
    expect: oc get machine.m -l machine.openshift.io/cluster-api-machineset=web -o jsonpath='{.items[*].status.phase}'
    matches: Provisioned|Running
variants:
  before:
    title: OpenShift 4.18
    versions: { openshift: "4.18" }
    breaks: [the Machine gets an instance]
  after:
    title: OpenShift 4.20
    versions: { openshift: "4.20" }
