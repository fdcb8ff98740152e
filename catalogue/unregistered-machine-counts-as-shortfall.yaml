format: 1
title: The autoscaler tries to shrink a group whose Machine is only slow
summary: Scans fail with "attempt to delete existing nodes", and no group is scaled.
category: bug
tickets: [kubernetes/autoscaler#5894]
components: [Autoscaler, Cluster API]
about: |
  Instances with no Node yet did not count towards the target. A group that had some such instance for longer than the
  provision time was taken to be short.
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - setup: true
    run: |
      oc project default
      sim new machinedeployment web --replicas 1 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=1 $SIZE-max-size=2
      sim new machinedeployment api --replicas 0 --instance-type m5.2xlarge | oc create -f -
      oc annotate machinedeployment api $SIZE-min-size=0 $SIZE-max-size=2
      sleep 1m
      sim autoscaler --max-node-provision-time=2m --scale-down-enabled=false
      sim fail join --instance-type m5.large
      oc scale machinedeployment web --replicas 2
      sleep 100s
  - say: The Machine that has no Node is replaced by another. Later, a pod needs a Node of the other group.
    run: |
      oc delete $(oc get machine -o json | jq -r '.items[] | select(.status.nodeRef | not) | "machine/" + .metadata.name') --wait=false
      sleep 150s
      sim new workload app -n default --cpu 6 | oc create -f -
  - name: api grows
    expect: oc get machinedeployment api -o jsonpath='{.spec.replicas}'
    equals: '1'
    within: 20s
variants:
  before:
    versions: { autoscaler: '1.27' }
    breaks: [api grows]
  after:
    versions: { autoscaler: '1.28' }
