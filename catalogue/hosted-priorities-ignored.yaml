format: 1
title: A hosted cluster's autoscaler ignores expander priorities
summary: The pool with the lower priority may grow.
category: bug
tickets: [HOSTEDCP-1556, openshift/hypershift#4029]
components: [HyperShift, Autoscaler]
about: |
  The autoscaler was given no expander, so it drew a pool at random.
cluster: hypershift
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - setup: true
    run: |
      for name in web api; do
        sim new nodepool $name --instance-type $([ $name = web ] && echo m5.xlarge || echo r5.xlarge) | oc create -f -
      done
      sleep 1m
  - say: The pool api gets the higher priority, and a pod needs a node.
    run: |
      oc --context hosted create configmap cluster-autoscaler-priority-expander -n kube-system --from-literal=priorities='{ 50: [api], 10: [web] }'
      for name in web api; do
        oc patch nodepool $name --type merge -p '{"spec":{"replicas":null,"autoScaling":{"min":1,"max":2}}}'
      done
      sim new workload work --replicas 3 --cpu 3 --context hosted | oc --context hosted create -f -
      sleep 30s
  - name: api grows
    expect: oc get machinedeployment api -n clusters-demo -o jsonpath='{.spec.replicas}'
    equals: '2'
variants:
  before:
    versions: { openshift: '4.15' }
    breaks: [api grows]
  after:
    versions: { openshift: '4.16' }
