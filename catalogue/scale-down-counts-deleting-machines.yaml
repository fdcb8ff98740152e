format: 1
title: Scale-down removes one machine of several
summary: Nodes keep the ToBeDeletedByClusterAutoscaler taint, and the MachineSet stays above its minimum.
about: |
  The provider took a set's size from the number of its Machines, with those being deleted. Each removal in a batch
  then wrote the same replicas.
category: bug
components: [Autoscaler, Machine API]
tickets: [OCPBUGS-54231]
cluster: openshift
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - run: |
      sim new machineset spare --replicas 3 --instance-type m6i.large | oc create -f -
      sleep 1m
      sim new autoscaler spare --min 1 --max 3 | oc apply -f -
      oc patch clusterautoscaler default --type=merge -p '{"spec":{"scaleDown":{"unneededTime":"20s"}}}'
  - name: spare shrinks
    expect: oc get machineset spare -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 2m
variants:
  before:
    versions: { openshift: "4.18.10" }
    breaks: [spare shrinks]
  after:
    versions: { openshift: "4.18" }
