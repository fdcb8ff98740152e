format: 1
title: A scale-up is too small while a Node is being removed
summary: The new Node is judged without a daemon pod, and a pod that was meant for it stays Pending.
category: bug
tickets: [kubernetes/autoscaler#7841]
components: [Autoscaler, Cluster API]
about: |
  A Node that was being removed could be its group's template, though it lacks daemon pods. Here its taint keeps a new
  DaemonSet off it.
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
          containers: [{ name: agent, image: agent, resources: { requests: { cpu: 600m } } }]
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 2 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=5
      sleep 90s
      NODES=($(oc get machine -o jsonpath='{.items[*].status.nodeRef.name}'))
      oc annotate node ${NODES[0]} delay-deletion.cluster-autoscaler.kubernetes.io/backup=true
      oc annotate node ${NODES[1]} cluster-autoscaler.kubernetes.io/scale-down-disabled=true
      sim autoscaler --scale-down-unneeded-time=0s
      sleep 15s
  - say: A DaemonSet arrives, and then three pods. Beside it, a Node holds one of them.
    run: |
      oc create -f agent.yaml
      sleep 5s
      sim new workload app -n default --cpu 700m --replicas 3 | oc create -f -
      sleep 15s
  - name: two Nodes are added
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: '4'
variants:
  before:
    versions: { autoscaler: '1.32' }
    breaks: [two Nodes are added]
  after:
    versions: { autoscaler: '1.33' }
