format: 1
title: The least-waste expander overlooks sidecars
summary: The autoscaler picks the more wasteful group for a pod whose sidecar has most of its requests.
about: |
  Waste was worked out from the ordinary containers alone.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#8049]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 0 --instance-type r5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=2
      sim new machinedeployment compute --replicas 0 --instance-type c5.xlarge | oc create -f -
      oc annotate machinedeployment compute $SIZE-min-size=0 $SIZE-max-size=2
      sim autoscaler --expander=least-waste
      sim new workload app -n default --cpu 100m --memory 4Gi |
        yq '.spec.template.spec.initContainers = [{"name": "proxy", "image": "proxy", "restartPolicy": "Always", "resources": {"requests": {"cpu": "1400m"}}}]' | oc create -f -
  - name: web grows
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 1m
variants:
  before:
    versions: { autoscaler: "1.32" }
    breaks: [web grows]
  after:
    versions: { autoscaler: "1.33" }
