format: 1
title: The mirror of a MachineSet reports no replicas
summary: The set's Machines are running, and its mirror shows none.
category: bug
tickets: [OCPCLOUD-2994]
components: [Migration]
about: |
  The sync copied a set's spec and metadata, and not its status.
cluster: openshift-tech-preview
settle: 1s
steps:
  - name: the mirror counts the Machine
    expect: oc get machineset.c demo-worker-us-east-2a -n openshift-cluster-api -o jsonpath='{.status.readyReplicas}'
    equals: "1"
variants:
  before:
    title: OpenShift 4.20
    versions: { openshift: "4.20" }
    breaks: [the mirror counts the Machine]
  after:
    title: OpenShift 4.21
    versions: { openshift: "4.21" }
