format: 1
title: A NodePool's failed machine is taken for a slow one
summary: The autoscaler waits 15 minutes before it gives up on a machine that has failed.
category: bug
tickets: [openshift/kubernetes-autoscaler#348]
components: [HyperShift, Autoscaler]
about: |
  OpenShift's autoscaler looked for the Machine API's `errorMessage`, which no Cluster API Machine has.
cluster: hypershift
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - setup: true
    run: |
      sim new nodepool web | oc create -f -
      sleep 1m
  - say: The pool autoscales, and the instance of its next machine is terminated before it joins.
    run: |
      sim fail join
      oc patch nodepool web --type merge -p '{"spec":{"replicas":null,"autoScaling":{"min":1,"max":2}}}'
      sim new workload work --replicas 2 --cpu 3 --context hosted | oc --context hosted create -f -
      sleep 30s
      sim instance terminate -n clusters-demo $(oc get machine -n clusters-demo -o json | jq -r '.items[] | select(.status.nodeRef | not) | .metadata.name')
  - name: the scale-up is taken back
    expect: oc get machinedeployment web -n clusters-demo -o jsonpath='{.spec.replicas}'
    equals: '1'
    within: 12m
variants:
  before:
    versions: { openshift: '4.22', capi: '1.10' }
    breaks: [the scale-up is taken back]
  after:
    versions: { openshift: '4.23', capi: '1.10' }
