format: 1
title: A volume marked safe to evict blocks scale-down
summary: A Node is kept for a "pod with local storage", despite the annotation safe-to-evict-local-volumes.
about: |
  The annotation was not known, so a pod could only be marked safe as a whole.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#5594]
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
        yq '.spec.template.spec.volumes = [{"name": "scratch", "emptyDir": {}}] |
          .spec.template.metadata.annotations["cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes"] = "scratch"' | oc create -f -
      sim autoscaler --scale-down-unneeded-time=20s
  - name: web shrinks
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 2m
variants:
  before:
    versions: { autoscaler: "1.26.1" }
    breaks: [web shrinks]
  after:
    versions: { autoscaler: "1.27" }
