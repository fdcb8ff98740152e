format: 1
title: A pod that needs a label added after boot triggers no scale-up
summary: A pod stays Pending because it requires a label that an agent puts on Nodes only later.
about: |
  Templates now have the label `cluster-autoscaler.kubernetes.io/template-node`, which such a pod can accept in a
  second term.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#9702]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 0 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=2
      sim autoscaler
      sim new workload app -n default --cpu 1 |
        yq '.spec.template.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms = [{"matchExpressions": [{"key": "example.com/driver", "operator": "Exists"}]}, {"matchExpressions": [{"key": "cluster-autoscaler.kubernetes.io/template-node", "operator": "Exists"}]}]' | oc create -f -
  - name: web grows
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 1m
variants:
  before:
    versions: { autoscaler: "1.35.0" }
    breaks: [web grows]
  after:
    versions: { autoscaler: "1.36" }
