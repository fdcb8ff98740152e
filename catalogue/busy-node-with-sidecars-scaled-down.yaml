format: 1
title: A Node that sidecars keep busy is scaled down
summary: A Node above the utilisation threshold is removed, because the requests of init containers are not counted.
about: |
  Utilisation added up the requests of ordinary containers, and not what the scheduler reserves for the pod.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#6225]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 2 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=1 $SIZE-max-size=3
      sleep 1m
      sim new workload app -n default --cpu 100m --replicas 2 |
        yq '.spec.template.spec.initContainers = [{"name": "proxy", "image": "proxy", "restartPolicy": "Always", "resources": {"requests": {"cpu": "700m"}}}]' | oc create -f -
      sim autoscaler --scale-down-unneeded-time=20s
  - name: web keeps its size
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "2"
    throughout: 90s
variants:
  before:
    versions: { autoscaler: "1.28" }
    breaks: [web keeps its size]
  after:
    versions: { autoscaler: "1.29" }
