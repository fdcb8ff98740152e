format: 1
title: A set that has moved to Cluster API is not autoscaled
summary: Pods stay Pending after a MachineSet is migrated, though its Cluster API counterpart has bounds.
about: |
  The autoscaler read only Machine API sets. The `openshift` provider follows `spec.authoritativeAPI`.
category: bug
components: [Autoscaler, Machine API]
cluster: openshift-tech-preview
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machineset big --api machine --replicas 0 --instance-type m6i.4xlarge | oc create -f -
      sleep 10s
      oc patch machineset.m big --type=merge -p '{"spec":{"authoritativeAPI":"ClusterAPI"}}'
      sleep 10s
      oc annotate machineset.c big -n openshift-cluster-api $SIZE-min-size=0 $SIZE-max-size=2 \
        capacity.cluster-autoscaler.kubernetes.io/cpu=16 capacity.cluster-autoscaler.kubernetes.io/memory=64Gi
      sim new autoscaler default --api machine | oc create -f -
      sim new workload app -n default --cpu 8 | oc create -f -
  - name: big grows
    expect: oc get machineset.c big -n openshift-cluster-api -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 1m
variants:
  before:
    versions: { openshift: "4.22" }
    breaks: [big grows]
  after:
    versions: { openshift: "4.23" }
