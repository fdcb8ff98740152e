format: 1
title: One autoscaler undoes another's taints
summary: On starting, an autoscaler takes ToBeDeletedByClusterAutoscaler off Nodes that are in none of its groups.
about: |
  It cleaned up the taints of every Node, so pods could land on one that another autoscaler was removing.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#6273]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 1m
      NODE=$(oc get machine -l cluster.x-k8s.io/deployment-name=web -o jsonpath='{.items[0].status.nodeRef.name}')
      oc taint node $NODE ToBeDeletedByClusterAutoscaler=1:NoSchedule
      sim autoscaler
  - name: the taint stays
    expect: oc get node $NODE -o jsonpath='{.spec.taints[*].key}'
    equals: "ToBeDeletedByClusterAutoscaler"
    throughout: 30s
variants:
  before:
    versions: { autoscaler: "1.29" }
    breaks: [the taint stays]
  after:
    versions: { autoscaler: "1.30" }
