format: 1
title: Pods that fit no new Node make a scale-up too small
summary: Other pods that would fit get no Node until a later scan.
category: bug
tickets: [kubernetes/autoscaler#6165]
components: [Autoscaler, Cluster API]
about: |
  Each pod that a spread kept off a new Node counted as one more Node against the group's maximum, and the estimate
  ended there.
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - setup: true
    run: |
      sim new machinedeployment one --replicas 1 --instance-type m5.large | yq '(select(.kind == "MachineDeployment") | .spec.template.spec.failureDomain) = "us-east-2a"' | oc create -f -
      oc annotate machinedeployment one $SIZE-min-size=1 $SIZE-max-size=5
      sim new machinedeployment two --instance-type m5.large | yq '(select(.kind == "MachineDeployment") | .spec.template.spec.failureDomain) = "us-east-2b"' | oc create -f -
      sleep 1m
  - say: Of eight large pods that spread by zone, one more could run. Two smaller pods are pending too.
    run: |
      sim new workload app -n default --cpu 1500m --replicas 8 |
        yq '.spec.template.spec.topologySpreadConstraints = [{"maxSkew": 1, "topologyKey": "topology.kubernetes.io/zone", "whenUnsatisfiable": "DoNotSchedule", "nodeTaintsPolicy": "Honor", "labelSelector": {"matchLabels": {"app": "app"}}}]' | oc create -f -
      sleep 1s
      sim new workload other -n default --cpu 1 --replicas 2 | oc create -f -
      sim autoscaler --scan-interval=1m
      sleep 70s
  - name: the first scan asks for all three Nodes
    expect: oc get machinedeployment one -o jsonpath='{.spec.replicas}'
    equals: '4'
variants:
  before:
    versions: { autoscaler: '1.28' }
    breaks: [the first scan asks for all three Nodes]
  after:
    versions: { autoscaler: '1.29' }
