format: 1
title: A Node is scaled down while it is still starting
summary: A new Node that is not yet Ready is found unneeded and removed.
about: |
  A registered Node that had not started was counted as on its way, and also offered to scale-down.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#5488]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 2 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=1 $SIZE-max-size=3
      sleep 1m
      sim node $(oc get machine -l cluster.x-k8s.io/deployment-name=web -o jsonpath='{.items[0].status.nodeRef.name}') not-ready
      sim autoscaler --scale-down-unready-time=20s
  - name: web keeps its size
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "2"
    throughout: 1m
variants:
  before:
    versions: { autoscaler: "1.26" }
    breaks: [web keeps its size]
  after:
    versions: { autoscaler: "1.27" }
