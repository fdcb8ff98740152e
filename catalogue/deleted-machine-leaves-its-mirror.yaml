format: 1
title: A deleted Machine leaves its Cluster API mirror behind
summary: The Machine API Machine is deleted, and its mirror is not.
category: bug
tickets: [OCPCLOUD-2648]
components: [Migration]
about: |
  The sync had no finalizer on Machines, and passed no deletion on.
cluster: openshift-tech-preview
settle: 1s
steps:
  - run: |
      M=$(oc get machine.m -l machine.openshift.io/cluster-api-machineset=demo-worker-us-east-2a -o jsonpath='{.items[0].metadata.name}')
      oc delete machine.m $M --wait=false
      sleep 5s
  - name: the mirror is deleted too
    expect: oc get machine.c $M -n openshift-cluster-api -o json | jq '.metadata | has("deletionTimestamp")'
    equals: "true"
variants:
  before:
    title: A 4.19 nightly of 2025-04-17
    versions: { openshift: "4.19.0-0.nightly-2025-04-17-120000" }
    breaks: [the mirror is deleted too]
  after:
    title: OpenShift 4.19
    versions: { openshift: "4.19" }
