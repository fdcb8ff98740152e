format: 1
title: A MachineSet with a hyperdisk is refused
summary: 'The webhook says: Unsupported value: "hyperdisk-balanced".'
category: bug
tickets: [openshift/machine-api-operator#1268]
components: [Machine API]
about: |
  The webhook knew only GCP's three persistent disk types, so machine series that need a hyperdisk could not be used.
cluster: openshift
platform: gcp
settle: 1s
steps:
  - run: sim new machineset web --replicas 1 | yq '.spec.template.spec.providerSpec.value.disks[0].type = "hyperdisk-balanced"' | oc create -f - || true
  - name: the set makes a Machine
    expect: oc get machine -l machine.openshift.io/cluster-api-machineset=web -o json | jq '.items | length'
    equals: "1"
variants:
  before:
    title: OpenShift 4.15
    versions: { openshift: "4.15" }
    breaks: [the set makes a Machine]
  after:
    title: OpenShift 4.17
    versions: { openshift: "4.17" }
