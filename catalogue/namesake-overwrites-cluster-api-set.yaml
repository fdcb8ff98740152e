format: 1
title: A new MachineSet overwrites the Cluster API set of the same name
summary: The Cluster API set is paused, and takes the new set's replicas and template.
category: bug
tickets: [OCPCLOUD-3188]
components: [Migration]
about: |
  The sync pairs sets by name, and nothing refused a Machine API set that claimed authority over an existing one.
cluster: openshift-tech-preview
settle: 1s
steps:
  - setup: true
    run: sim new machineset web --api cluster --replicas 1 -n openshift-cluster-api | oc create -f -; sleep 5s
  - run: sim new machineset web --api machine --replicas 0 | oc create -f - || true; sleep 5s
  - name: the Cluster API set keeps its size
    expect: oc get machineset.c web -n openshift-cluster-api -o jsonpath='{.spec.replicas}'
    equals: "1"
variants:
  before:
    title: OpenShift 4.20
    versions: { openshift: "4.20" }
    breaks: [the Cluster API set keeps its size]
  after:
    title: OpenShift 4.21
    versions: { openshift: "4.21" }
