format: 1
title: A Machine that is marked for deletion loses the mark in a migration
summary: After its set has moved to Cluster API, a scale-down takes another Machine.
category: bug
tickets: [OCPCLOUD-2871]
components: [Migration]
about: |
  The sync copied `machine.openshift.io/delete-machine` as it was, and Cluster API reads only its own annotation.
cluster: openshift-tech-preview
settle: 1s
steps:
  - setup: true
    run: sim new machineset web --api machine --replicas 2 | oc create -f -; sleep 5m
  - run: |
      M=$(oc get machine.m -l machine.openshift.io/cluster-api-machineset=web -o jsonpath='{.items[1].metadata.name}')
      oc annotate machine.m $M machine.openshift.io/delete-machine=true
      sleep 5s
      oc patch machineset.m web --type merge -p '{"spec":{"authoritativeAPI":"ClusterAPI"}}'
      sleep 5s
      oc scale machineset.c web -n openshift-cluster-api --replicas 1
      sleep 5s
  - name: the marked Machine goes
    expect: oc get machine.m $M -o jsonpath='{.status.phase}'
    equals: Deleting
variants:
  before:
    title: OpenShift 4.19
    versions: { openshift: "4.19" }
    breaks: [the marked Machine goes]
  after:
    title: OpenShift 4.20
    versions: { openshift: "4.20" }
