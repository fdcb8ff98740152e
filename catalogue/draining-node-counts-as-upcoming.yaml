format: 1
title: Pods wait for a Node that is on its way out
summary: No Node is added for a pending pod while another Node has the ToBeDeletedByClusterAutoscaler taint.
about: |
  A tainted Node counted as gone while the replicas still included it, so the autoscaler expected one more to arrive.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#6708]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 1 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=1 $SIZE-max-size=3
      sleep 1m
      sim autoscaler
      sleep 15s
      oc taint node $(oc get machine -l cluster.x-k8s.io/deployment-name=web -o jsonpath='{.items[0].status.nodeRef.name}') ToBeDeletedByClusterAutoscaler=1:NoSchedule
      sim new workload app -n default --cpu 1 | oc create -f -
  - name: web grows
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "2"
    within: 1m
variants:
  before:
    versions: { autoscaler: "1.30" }
    breaks: [web grows]
  after:
    versions: { autoscaler: "1.31" }
