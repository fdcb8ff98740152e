format: 1
title: The Machine API makes Machines for a set that is meant for Cluster API
summary: A new set with authoritativeAPI ClusterAPI gets Machines from the Machine API first.
category: bug
tickets: [OCPBUGS-56849]
components: [Migration]
about: |
  Until the migration controller had filled in `status.authoritativeAPI`, the Machine API took an object for its own.
cluster: openshift-tech-preview
settle: 1s
steps:
  - say: The migration controller is a moment late.
    run: |
      sim hold machineset-migration
      sim new machineset web --api machine --replicas 1 | yq '.spec.authoritativeAPI = "ClusterAPI"' | oc create -f -
      sleep 2s
      sim resume machineset-migration
      sleep 5s
  - name: the Machine API makes no Machine of its own
    expect: oc get machine.m -l machine.openshift.io/cluster-api-machineset=web -o json | jq '[.items[] | select(.spec.authoritativeAPI != "ClusterAPI")] | length'
    equals: "0"
variants:
  before:
    title: OpenShift 4.19
    versions: { openshift: "4.19" }
    breaks: [the Machine API makes no Machine of its own]
  after:
    title: OpenShift 4.20
    versions: { openshift: "4.20" }
