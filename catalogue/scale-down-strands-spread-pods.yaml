format: 1
title: Scale-down evicts spread pods that cannot be placed
summary: Evicted pods with a topology spread constraint are Pending while their old Node drains.
about: |
  The simulation took the Node out at once. The scheduler still counts it as an empty domain until it has gone.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#9288]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 2 --instance-type r5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=1 $SIZE-max-size=3
      sleep 1m
      sim new workload app -n default --cpu 100m --replicas 2 |
        yq '.spec.template.spec.nodeSelector = {"node.kubernetes.io/instance-type": "r5.large"} |
          .spec.template.spec.topologySpreadConstraints = [{"maxSkew": 1, "topologyKey": "kubernetes.io/hostname", "whenUnsatisfiable": "DoNotSchedule", "labelSelector": {"matchLabels": {"app": "app"}}}]' | oc create -f -
      sim autoscaler --scale-down-unneeded-time=20s
  - name: web keeps its size
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "2"
    throughout: 1m
variants:
  before:
    versions: { autoscaler: "1.34.0" }
    breaks: [web keeps its size]
  after:
    versions: { autoscaler: "1.36" }
