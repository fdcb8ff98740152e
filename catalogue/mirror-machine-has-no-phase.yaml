format: 1
title: The mirror of a Machine has no phase
summary: A Machine is Running, and its mirror shows no phase and no Node.
category: bug
tickets: [OCPCLOUD-2995]
components: [Migration]
about: |
  The sync copied a Machine's spec and metadata, and not its status.
cluster: openshift-tech-preview
settle: 1s
steps:
  - name: the mirror is Running
    expect: oc get machine.c -n openshift-cluster-api -l machine.openshift.io/cluster-api-machineset=demo-worker-us-east-2a -o jsonpath='{.items[*].status.phase}'
    equals: Running
variants:
  before:
    title: OpenShift 4.20
    versions: { openshift: "4.20" }
    breaks: [the mirror is Running]
  after:
    title: OpenShift 4.21
    versions: { openshift: "4.21" }
