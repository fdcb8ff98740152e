format: 1
title: The autoscaler tries to help a pending DaemonSet pod
summary: A daemon pod that can run on only one Node gets NotTriggerScaleUp events.
category: bug
tickets: [kubernetes/autoscaler#5442]
components: [Autoscaler, Cluster API]
about: |
  No new Node can hold such a pod, but it counted as pending. While it was very new, scale-down waited too.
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
          containers: [{ name: agent, image: agent, resources: { requests: { cpu: "3" } } }]
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=1 $SIZE-max-size=2
      sleep 1m
  - say: A DaemonSet asks for more than the Node has.
    run: |
      oc create -f agent.yaml
      sim autoscaler
      sleep 30s
  - name: the autoscaler leaves its pod alone
    expect: oc get events --field-selector reason=NotTriggerScaleUp -o name
    equals: ''
variants:
  before:
    versions: { autoscaler: '1.26' }
    breaks: [the autoscaler leaves its pod alone]
  after:
    versions: { autoscaler: '1.27' }
