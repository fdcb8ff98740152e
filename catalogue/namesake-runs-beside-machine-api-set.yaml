format: 1
title: A Cluster API set makes Machines under the name of a Machine API set
summary: The new set is not paused, though the Machine API is authoritative for that name.
category: bug
tickets: [OCPCLOUD-3263]
components: [Migration]
about: |
  Nothing refused an unpaused Cluster API set whose namesake was the Machine API's. It acted until the sync overwrote it.
cluster: openshift-tech-preview
settle: 1s
steps:
  - say: The sync controller has not yet made the mirror.
    run: |
      sim hold machineset-sync
      sim new machineset web --api machine --replicas 0 | oc create -f -
      sleep 1s
      sim new machineset web --api cluster --replicas 1 -n openshift-cluster-api | oc create -f - || true
      sleep 5s
  - name: Cluster API makes no Machine
    expect: oc get machine.c -n openshift-cluster-api -l cluster.x-k8s.io/set-name=web -o json | jq '.items | length'
    equals: "0"
variants:
  before:
    title: OpenShift 4.21
    versions: { openshift: "4.21" }
    breaks: [Cluster API makes no Machine]
  after:
    title: OpenShift 4.22
    versions: { openshift: "4.22" }
