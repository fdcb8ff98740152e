format: 1
title: A conflict on scale-up backs the group off
summary: A scale-up fails with "the object has been modified", and pods wait out a five-minute backoff.
about: |
  The provider updated the scale with a version check and did not retry. Here the write is slow, and the group is
  annotated meanwhile.
category: bug
components: [Autoscaler, Cluster API]
tickets: [autoscaler issue 7872]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 0 --instance-type m5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=0 $SIZE-max-size=2
      sim autoscaler
      sleep 15s
      sim write autoscaler --nth 1 --delay 15s
      sim new workload app -n default --cpu 1 | oc create -f -
      sleep 15s
      oc annotate machinedeployment web note=touched
  - name: web grows
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 1m
variants:
  before:
    versions: { autoscaler: "1.32" }
    breaks: [web grows]
  after:
    versions: { autoscaler: "1.34" }
