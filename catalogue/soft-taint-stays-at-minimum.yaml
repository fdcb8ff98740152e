format: 1
title: DeletionCandidate taints stay after a scale-down
summary: The Nodes that are left at the minimum keep DeletionCandidateOfClusterAutoscaler for ever.
about: |
  With no candidate left, the scan counted as a cooldown, and soft taints were not updated in one.
category: bug
components: [Autoscaler, Cluster API]
tickets: [OCPBUGS-54231]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 2 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=1 $SIZE-max-size=3
      sleep 1m
      sim autoscaler --scale-down-unneeded-time=20s
      sleep 2m
  - name: no Node is still a candidate
    expect: oc get node -o jsonpath='{.items[*].spec.taints[?(@.effect=="PreferNoSchedule")].key}'
    equals: ""
variants:
  before:
    versions: { autoscaler: "1.32.0" }
    breaks: [no Node is still a candidate]
  after:
    versions: { autoscaler: "1.33" }
