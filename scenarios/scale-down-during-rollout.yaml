format: 1
title: Scale-down in a rollout deletes the wrong machine
summary: The autoscaler picks an old Node and lowers the replicas, and the MachineDeployment deletes a new machine.
about: |
  The autoscaler removes a Node by marking its Machine and lowering the group's replicas.
  That works while a MachineDeployment has one MachineSet.
  During a rollout, the MachineDeployment decides which set shrinks, and it does not look at the mark.
category: bug
components: [Autoscaler, Cluster API]
tickets: [autoscaler issue 8494]
cluster: cluster-api
settle: 10m
versions: { capi: "1.10" }
instanceTypes:
  m7i.large: { cpu: 2, memory: 8Gi, boot: 8m }
files:
  workers.yaml: |
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata:
      name: workers
    spec:
      template:
        spec: { instanceType: m5.large }
    ---
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineDeployment
    metadata:
      name: workers
      annotations:
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "4"
    spec:
      clusterName: demo
      replicas: 2
      strategy:
        type: RollingUpdate
        rollingUpdate: { maxSurge: 2, maxUnavailable: 0 }
      selector:
        matchLabels: { pool: workers }
      template:
        metadata:
          labels: { pool: workers }
        spec:
          clusterName: demo
          bootstrap: { dataSecretName: worker }
          infrastructureRef:
            apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
            kind: AWSMachineTemplate
            name: workers
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata:
      name: workers-new
    spec:
      template:
        spec: { instanceType: m7i.large }
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 2
      selector:
        matchLabels: { app: web }
      template:
        metadata:
          labels: { app: web }
        spec:
          containers:
            - name: web
              image: web
              resources:
                requests: { cpu: "1", memory: 1Gi }
steps:
  - run: oc create -f workers.yaml -f web.yaml; sleep 5m; sim autoscaler --scale-down-unneeded-time=2m
    setup: true
    say: Two machines hold one pod each. The autoscaler removes a Node that has been unneeded for two minutes.
  - run: |
      oc patch machinedeployment workers --type=merge -p '{"spec":{"template":{"spec":{"infrastructureRef":{"name":"workers-new"}}}}}'
      sleep 30s
      NEW=$(oc get machine --sort-by=.metadata.creationTimestamp -o name | tail -2)
    say: A rollout starts, and two new machines begin a slow boot.
  - run: oc scale deployment web --replicas 1
    say: A pod goes, which leaves one old Node empty.
    predict:
      question: An old Node is unneeded in the middle of the rollout. What happens to the new machines?
      choices:
        - { text: Both are left alone, ifHeld: the new machines are left alone }
        - { text: One is deleted, ifBroken: the new machines are left alone }
      because: The autoscaler can only lower the MachineDeployment's replicas, and cannot say which set should shrink. Newer releases wait for the rollout to end.
  - name: the new machines are left alone
    expect: oc get $NEW -o jsonpath={.items[*].metadata.deletionTimestamp}
    equals: ""
    throughout: 6m
tasks:
  - { text: Try the release with the fix, variant: fixed }
variants:
  reported:
    title: Autoscaler 1.33
    versions: { autoscaler: "1.33" }
    breaks: [the new machines are left alone]
  fixed:
    title: Autoscaler 1.35
    about: No Node of a MachineDeployment is a candidate while an older MachineSet has Machines.
    versions: { autoscaler: "1.35" }
