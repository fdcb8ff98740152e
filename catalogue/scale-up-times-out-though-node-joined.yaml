format: 1
title: A scale-up times out though its Node has joined
summary: A group is backed off with ScaleUpTimedOut because of an older Machine that never got a Node.
about: |
  A scale-up was over only when the target had started, so it also waited for Machines that had long been given up on.
  A minimum keeps such a Machine here.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#9860]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 1 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=2 $SIZE-max-size=3
      sleep 3s
      sim fail join --machine $(oc get machine -l cluster.x-k8s.io/deployment-name=web -o jsonpath='{.items[0].metadata.name}')
      sim autoscaler --max-node-provision-time=1m
      sleep 90s
      sim new workload app -n default --cpu 1 | oc create -f -
      sleep 90s
  - name: no scale-up times out
    expect: oc get events -n kube-system --field-selector reason=ScaleUpTimedOut -o name
    equals: ""
variants:
  before:
    versions: { autoscaler: "1.35" }
    breaks: [no scale-up times out]
  after:
    versions: { autoscaler: "1.37" }
