format: 1
title: A second group grows for pods that the first would hold
summary: Two Nodes are added where one would do.
category: bug
tickets: [kubernetes/autoscaler#6667]
components: [Autoscaler, Cluster API]
about: |
  An estimate ended at the first pod beyond the group's maximum. Smaller pods that would fit beside the others were
  not counted, so the expander preferred another group for them.
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - setup: true
    run: |
      sim new machinedeployment large --replicas 0 --instance-type m5.xlarge | oc create -f -
      oc annotate machinedeployment large $SIZE-min-size=0 $SIZE-max-size=1
      sim new machinedeployment small --replicas 0 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment small $SIZE-min-size=0 $SIZE-max-size=3
      sleep 5s
  - say: Two large pods and three small ones are pending.
    run: |
      sim new workload big -n default --cpu 2500m --replicas 2 | oc create -f -
      sim new workload tiny -n default --cpu 300m --replicas 3 | oc create -f -
      sim autoscaler --expander=most-pods
      sleep 1m
  - name: only the large group grows
    expect: oc get machinedeployment large small -o jsonpath='{.items[*].spec.replicas}'
    equals: '1 0'
variants:
  before:
    versions: { autoscaler: '1.29' }
    breaks: [only the large group grows]
  after:
    versions: { autoscaler: '1.30' }
