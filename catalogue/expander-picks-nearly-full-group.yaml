format: 1
title: The expander picks a group that has too little room
summary: The most-pods expander credits a group with pods that its maximum leaves no room for.
about: |
  The estimate placed every pod, and was cut to the group's maximum only after the choice.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#5917]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 0 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=1
      sim new machinedeployment roomy --replicas 0 --instance-type r5.large | oc create -f -
      oc annotate machinedeployment roomy $SIZE-min-size=0 $SIZE-max-size=3
      sim autoscaler --expander=most-pods,least-waste
      sim new workload app -n default --cpu 1 --replicas 3 | oc create -f -
  - name: web keeps its size
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "0"
    throughout: 30s
variants:
  before:
    versions: { autoscaler: "1.27" }
    breaks: [web keeps its size]
  after:
    versions: { autoscaler: "1.28" }
