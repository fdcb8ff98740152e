format: 1
title: Suspended Nodes make the cluster unhealthy
summary: The autoscaler logs "Cluster is not ready for autoscaling" while Nodes are suspended on purpose.
about: |
  A Node with the condition `Suspended` counted as unready. Enough of them stopped all scaling.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#9397]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 0 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=2
      sim new machinedeployment asleep --replicas 1 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment asleep $SIZE-min-size=1 $SIZE-max-size=1
      sleep 1m
      NODE=$(oc get machine -l cluster.x-k8s.io/deployment-name=asleep -o jsonpath='{.items[0].status.nodeRef.name}')
      sim node $NODE not-ready
      sleep 16m
      oc patch node $NODE --subresource=status --type=json \
        -p '[{"op":"add","path":"/status/conditions/-","value":{"type":"Suspended","status":"True"}}]'
      sim autoscaler --ok-total-unready-count=0
      sim new workload app -n default --cpu 1 | oc create -f -
  - name: web grows
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 1m
variants:
  before:
    versions: { autoscaler: "1.35" }
    breaks: [web grows]
  after:
    versions: { autoscaler: "1.36" }
