format: 1
title: A day of autoscaling
summary: Load rises to 5,000 pods in eight hours and then falls away, and the autoscaler follows it with 500 machines.
category: fleet
components: [Autoscaler, Machine API]
about: |
  Ten pods fill a Node. The autoscaler shares the growth between three zones, and gives machines back ten minutes
  after they are last needed. The run takes a while to compute, and plays as it goes.
cluster: openshift
files:
  autoscaler.yaml: |
    apiVersion: autoscaling.openshift.io/v1
    kind: ClusterAutoscaler
    metadata:
      name: default
    spec:
      balanceSimilarNodeGroups: true
      scaleDown:
        enabled: true
  bounds.yaml: |
    apiVersion: autoscaling.openshift.io/v1beta1
    kind: MachineAutoscaler
    metadata:
      name: ZONE
    spec:
      minReplicas: 1
      maxReplicas: 200
      scaleTargetRef:
        apiVersion: machine.openshift.io/v1beta1
        kind: MachineSet
        name: demo-worker-ZONE
steps:
  - setup: true
    say: Three sets, one in each zone, may each grow to 200 machines.
    run: |
      oc create -f autoscaler.yaml
      for zone in us-east-2a us-east-2b us-east-2c; do sed "s/ZONE/$zone/" bounds.yaml | oc create -f -; done
      sim new workload web --replicas 30 --cpu 290m | oc create -f -
      hourly() { for pods in "$@"; do oc scale deployment web --replicas $pods; sleep 1h; done; }
      sleep 1m
  - say: The morning's load arrives, hour by hour.
    run: hourly 200 500 1000 2000 3000 4000 4500 5000
  - name: 500 Nodes carry the peak
    expect: oc get nodes -l node-role.kubernetes.io/worker -o name | wc -l
    equals: "500"
  - name: all 5,000 pods run
    expect: oc get deployment web -o jsonpath={.status.readyReplicas}
    equals: "5000"
  - say: The load holds through the afternoon, and then ebbs. Emptied Nodes are given back.
    run: hourly 5000 5000 4500 4000 3000 2000 1000 500 200 100
  - say: The night is quiet.
    run: hourly 30 10 10 10 10 10
  - name: three workers are left
    expect: oc get nodes -l node-role.kubernetes.io/worker -o name | wc -l
    equals: "3"
