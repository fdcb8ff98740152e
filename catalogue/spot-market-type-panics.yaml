format: 1
title: A Machine with marketType Spot never launches
summary: The Machine controller panics with a nil pointer dereference, and the Machine stays Provisioning.
category: bug
tickets: [OCPBUGS-52454]
components: [Machine API]
about: |
  The AWS provider read the price from `spotMarketOptions`, which a spec with `marketType: Spot` need not have.
cluster: openshift
settle: 1s
steps:
  - run: sim new machineset web --replicas 1 | yq '.spec.template.spec.providerSpec.value.marketType = "Spot"' | oc create -f -
  - run: sleep 90s
  - name: the Machine gets a spot instance
    expect: oc get machine -l machine.openshift.io/interruptible-instance -o json | jq '.items | length'
    equals: "1"
variants:
  before:
    title: A 4.19 nightly of 2025-03-20
    versions: { openshift: "4.19.0-0.nightly-2025-03-20-120000" }
    breaks: [the Machine gets a spot instance]
  after:
    title: OpenShift 4.19
    versions: { openshift: "4.19" }
