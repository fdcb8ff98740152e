format: 1
title: A drain timeout does not reach a control-plane Machine that is already deleting
summary: Setting nodeDrainTimeout on the control plane does not free a Machine whose drain is blocked.
category: bug
tickets: [kubernetes-sigs/cluster-api#11128]
components: [Cluster API]
about: |
  In-place fields were copied only to Machines that were not deleting.
cluster: cluster-api
bare: true
steps:
  - setup: true
    run: |
      nth() { oc get machine -l cluster.x-k8s.io/control-plane --sort-by=.metadata.creationTimestamp -o name | sed -n "$1p" | cut -d/ -f2; }
      sim new controlplane wren --replicas 3 --version v1.30.4 | oc create -f -
      sim settle
      GOING=$(nth 3); NODE=$(oc get machine $GOING -o jsonpath={.status.nodeRef.name})
      oc run web --image pause --labels app=web --overrides "{\"spec\":{\"nodeName\":\"$NODE\"}}"
      oc create pdb web --selector app=web --min-available 1; sleep 1m
  - say: A budget blocks the drain, and a timeout is set afterwards.
    run: |
      oc delete machine $GOING --wait=false; sleep 1m
      oc patch kcp wren --type merge -p '{"spec":{"machineTemplate":{"nodeDrainTimeout":"30s"}}}'
  - name: the Machine goes
    expect: |-
      oc get machine $GOING --ignore-not-found -o name
    equals: ''
    within: 5m
variants:
  before:
    title: Cluster API 1.8
    versions: { capi: '1.8' }
    breaks: [the Machine goes]
  after:
    title: Cluster API 1.9
    versions: { capi: '1.9' }
