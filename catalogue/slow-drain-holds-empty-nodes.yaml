format: 1
title: One slow drain holds up all scale-down
summary: An empty Node stays for as long as another Node is being drained.
about: |
  The older planner did nothing while a drain was in progress.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#5976]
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
        yq '.spec.template.spec.terminationGracePeriodSeconds = 500' | oc create -f -
      sim autoscaler --scale-down-unneeded-time=20s
      sleep 50s
      sim new machinedeployment spare --replicas 1 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment spare $SIZE-min-size=0 $SIZE-max-size=1
  - name: spare shrinks
    expect: oc get machinedeployment spare -o jsonpath='{.spec.replicas}'
    equals: "0"
    within: 2m
variants:
  before:
    versions: { autoscaler: "1.27" }
    breaks: [spare shrinks]
  after:
    versions: { autoscaler: "1.28" }
