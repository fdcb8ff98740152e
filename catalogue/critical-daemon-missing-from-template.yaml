format: 1
title: A group grows for a pod that a new DaemonSet will crowd out
summary: A Node is added for a pod that does not fit beside a system-node-critical daemon pod.
about: |
  A template had only the daemon pods that its example Node already ran. The DaemonSet controller is held here, so
  that Node lacks one.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#7841]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
files:
  agent.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: { name: agent }
    spec:
      selector: { matchLabels: { app: agent } }
      template:
        metadata: { labels: { app: agent } }
        spec:
          priorityClassName: system-node-critical
          containers: [{ name: agent, image: agent, resources: { requests: { cpu: "1" } } }]
steps:
  - run: |
      sim new machinedeployment web --replicas 1 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=1 $SIZE-max-size=2
      sleep 1m
      sim hold daemonset
      oc create -f agent.yaml
      sim new workload app -n default --cpu 1 --replicas 2 | oc create -f -
      sim autoscaler
  - name: web keeps its size
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "1"
    throughout: 1m
variants:
  before:
    versions: { autoscaler: "1.32" }
    breaks: [web keeps its size]
  after:
    versions: { autoscaler: "1.33" }
