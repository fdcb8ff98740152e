format: 1
title: A spread by zone keeps similar groups from sharing a scale-up
summary: With balance-similar-node-groups, one group gets every new Node.
category: bug
tickets: [kubernetes/autoscaler#5750]
components: [Autoscaler, Cluster API]
about: |
  A group shared a scale-up only if its own estimate had placed every pod of the chosen group's. Under a spread, a
  group in a fuller zone places fewer.
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - setup: true
    run: |
      sim new machinedeployment one --replicas 1 --instance-type m5.large | yq '(select(.kind == "MachineDeployment") | .spec.template.spec.failureDomain) = "us-east-2a"' | oc create -f -
      oc annotate machinedeployment one $SIZE-min-size=1 $SIZE-max-size=5
      sim new machinedeployment two --replicas 2 --instance-type m5.large | yq '(select(.kind == "MachineDeployment") | .spec.template.spec.failureDomain) = "us-east-2b"' | oc create -f -
      oc annotate machinedeployment two $SIZE-min-size=1 $SIZE-max-size=5
      sleep 1m
      sim new workload app -n default --cpu 1 --replicas 3 |
        yq '.spec.template.spec.topologySpreadConstraints = [{"maxSkew": 2, "topologyKey": "topology.kubernetes.io/zone", "whenUnsatisfiable": "DoNotSchedule", "nodeTaintsPolicy": "Honor", "labelSelector": {"matchLabels": {"app": "app"}}}]' | oc create -f -
      sleep 5s
  - say: Three more pods need a Node each.
    run: |
      oc scale deployment app --replicas 6
      sim autoscaler --balance-similar-node-groups --expander=most-pods
      sleep 30s
  - name: the groups end up equal
    expect: oc get machinedeployment one two -o jsonpath='{.items[*].spec.replicas}'
    equals: '3 3'
variants:
  before:
    versions: { autoscaler: '1.27' }
    breaks: [the groups end up equal]
  after:
    versions: { autoscaler: '1.28' }
