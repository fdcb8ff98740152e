format: 1
title: Deleting one master creates two
summary: The index of a deleted master gets a second successor moments after the first.
category: bug
tickets: [OCPBUGS-7516]
components: [Machine API]
about: |
  Before it creates a master, the set asks the server whether there is a successor that its cache lacks. It logged the answer, and created one regardless.
cluster: openshift
settle: 1s
steps:
  - say: The set's cache of Machines runs late, and a master is deleted.
    run: |
      sim lag controlplane-machineset --kind machine.m --by 5s
      oc delete machine.m demo-master-1 --wait=false
      sleep 1m
  - name: it gets one successor
    expect: oc get machine.m -l machine.openshift.io/cluster-api-machine-role=master -o name | wc -l
    equals: "4"
variants:
  before:
    title: The 4.14 nightly of 2023-05-21
    versions: { openshift: 4.14.0-0.nightly-2023-05-21 }
    breaks: [it gets one successor]
  after:
    title: The 4.14 nightly of 2023-05-23
    versions: { openshift: 4.14.0-0.nightly-2023-05-23 }
