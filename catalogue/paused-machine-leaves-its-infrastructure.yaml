format: 1
title: A Machine that is deleted while paused leaves its AWSMachine behind
summary: The Machine has no finalizer, so it vanishes and nothing cleans up after it.
category: bug
tickets: [kubernetes-sigs/cluster-api#11286]
components: [Cluster API]
about: |
  The finalizer was added only after the test for a pause, so a Machine that was created paused had none.
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
files:
  machine.yaml: |
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachine
    metadata: { name: lone }
    spec: { instanceType: m5.large }
    ---
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: Machine
    metadata: { name: lone }
    spec:
      clusterName: demo
      bootstrap: { dataSecretName: worker-user-data }
      infrastructureRef: { apiVersion: infrastructure.cluster.x-k8s.io/v1beta2, kind: AWSMachine, name: lone }
steps:
  - say: A Machine is created and deleted while its Cluster is paused.
    run: |
      oc patch cluster demo --type merge -p '{"spec":{"paused":true}}'
      oc create -f machine.yaml
      sleep 5s
      oc delete machine lone --wait=false
      oc patch cluster demo --type merge -p '{"spec":{"paused":false}}'
  - name: no AWSMachine is left
    expect: oc get awsmachine -o name
    equals: ''
    within: 1m
variants:
  before:
    versions: { capi: '1.8' }
    breaks: [no AWSMachine is left]
  after:
    versions: { capi: '1.9' }
