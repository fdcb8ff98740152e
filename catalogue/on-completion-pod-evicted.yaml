format: 1
title: A pod that asks to be left to finish is evicted
summary: "Scale-down evicts a pod annotated safe-to-evict: on-completion."
about: |
  That value was not known, and so counted as no annotation. Its Node now stays until the pod has finished.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#9355]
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
        yq '.spec.template.metadata.annotations["cluster-autoscaler.kubernetes.io/safe-to-evict"] = "on-completion"' | oc create -f -
      sim autoscaler --scale-down-unneeded-time=20s
  - name: web keeps its size
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "2"
    throughout: 90s
variants:
  before:
    versions: { autoscaler: "1.35" }
    breaks: [web keeps its size]
  after:
    versions: { autoscaler: "1.36" }
