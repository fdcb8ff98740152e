format: 1
title: One short group stops all scaling
summary: Every scan fails to shrink a group that lacks a Node and ends there, so no other group grows.
about: |
  A group wants 2 machines and has 1 Node, because the second machine cannot be launched.
  After 15 minutes the autoscaler tries to lower the target, and the provider refuses because two Machines exist.
  That error ends each scan before it reaches the pods that wait for another group.
category: bug
components: [Autoscaler, Cluster API]
tickets: [autoscaler issue 7928]
cluster: cluster-api
settle: 5m
files:
  groups.yaml: |
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata:
      name: short
    spec:
      template:
        spec: { instanceType: m5.large }
    ---
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineDeployment
    metadata:
      name: short
      annotations:
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "3"
    spec:
      clusterName: demo
      replicas: 1
      selector:
        matchLabels: { pool: short }
      template:
        metadata:
          labels: { pool: short }
        spec:
          clusterName: demo
          bootstrap: { dataSecretName: worker }
          infrastructureRef:
            apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
            kind: AWSMachineTemplate
            name: short
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata:
      name: other
    spec:
      template:
        spec: { instanceType: m5.xlarge }
    ---
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineDeployment
    metadata:
      name: other
      annotations:
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "1"
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "3"
    spec:
      clusterName: demo
      replicas: 1
      selector:
        matchLabels: { pool: other }
      template:
        metadata:
          labels: { pool: other }
        spec:
          clusterName: demo
          bootstrap: { dataSecretName: worker }
          infrastructureRef:
            apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
            kind: AWSMachineTemplate
            name: other
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: cache
    spec:
      replicas: 1
      selector:
        matchLabels: { app: cache }
      template:
        metadata:
          labels: { app: cache }
        spec:
          nodeSelector: { node.kubernetes.io/instance-type: m5.large }
          containers:
            - name: cache
              image: cache
              resources:
                requests: { cpu: "1", memory: 1Gi }
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 4
      selector:
        matchLabels: { app: web }
      template:
        metadata:
          labels: { app: web }
        spec:
          nodeSelector: { node.kubernetes.io/instance-type: m5.xlarge }
          containers:
            - name: web
              image: web
              resources:
                requests: { cpu: 1500m, memory: 1Gi }
steps:
  - run: oc create -f groups.yaml; sleep 5m; sim autoscaler
    setup: true
    say: Two groups have one Node each, and a pod keeps the Node of `short` in use.
  - run: |
      sim fail launch --instance-type m5.large --reason capacity
      oc scale machinedeployment short --replicas 2
      sleep 16m
    say: The group `short` is scaled to 2, but the cloud has no more of its type.
  - run: oc create -f web.yaml
    say: Pods arrive that only `other` can hold, and more than fit its one Node.
    predict:
      question: Nothing is wrong with `other`. Does it grow?
      choices:
        - { text: "Yes", ifHeld: the other group grows }
        - { text: "No", ifBroken: the other group grows }
      because: Sizes are fixed before pods are looked at, and an error there ends the scan for every group.
  - name: the other group grows
    expect: oc get machinedeployment other -o jsonpath={.spec.replicas}
    equals: "2"
    within: 5m
tasks:
  - text: Free the autoscaler by scaling `short` back to 1
    only: [reported]
    changed: machinedeployment/short
    to: { spec: { replicas: 1 } }
    expect: oc get machinedeployment other -o jsonpath={.spec.replicas}
    equals: "2"
    solution: oc scale machinedeployment short --replicas 1
variants:
  reported:
    title: Autoscaler 1.29.0
    versions: { autoscaler: "1.29.0" }
    breaks: [the other group grows]
  fix-alone:
    title: 1.29.0 with the fix alone
    kind: hypothetical
    about: The provider counts only Machines that can have a Node, so the target comes down.
    versions: { autoscaler: "1.29.0" }
    switches: { shrinkCountsOnlyNodes: true }
  fixed:
    title: Autoscaler 1.33
    versions: { autoscaler: "1.33" }
