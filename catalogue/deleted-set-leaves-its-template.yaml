format: 1
title: A deleted MachineSet leaves its AWSMachineTemplate behind
summary: Both sets are gone, and the template that the sync made for them stays.
category: bug
tickets: [OCPBUGS-57195]
components: [Migration]
about: |
  The sync deleted a set's outdated templates, but not its last one when the set was deleted.
cluster: openshift-tech-preview
settle: 1s
steps:
  - setup: true
    run: sim new machineset web --api machine --replicas 0 | oc create -f -; sleep 5s
  - run: oc delete machineset.m web; sleep 5s
  - name: the template goes too
    expect: oc get awsmachinetemplate -n openshift-cluster-api -l machine.openshift.io/cluster-api-machineset=web -o json | jq '.items | length'
    equals: "0"
variants:
  before:
    title: OpenShift 4.19
    versions: { openshift: "4.19" }
    breaks: [the template goes too]
  after:
    title: OpenShift 4.20
    versions: { openshift: "4.20" }
