format: 1
title: A Machine turns Available minutes after minReadySeconds
summary: Its Available condition stays at WaitingForMinReadySeconds until something else wakes it.
category: bug
tickets: [kubernetes-sigs/cluster-api#12953]
components: [Cluster API]
about: |
  The controller did not come back when the time was up. A MachineSet's status usually wakes its Machines, so this
  shows on a Machine without one.
cluster: cluster-api
files:
  machine.yaml: |
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachine
    metadata: { name: solo }
    spec: { instanceType: m6i.xlarge }
    ---
    apiVersion: cluster.x-k8s.io/v1beta2
    kind: Machine
    metadata: { name: solo }
    spec:
      clusterName: demo
      minReadySeconds: 60
      bootstrap: { dataSecretName: worker-user-data }
      infrastructureRef: { apiGroup: infrastructure.cluster.x-k8s.io, kind: AWSMachine, name: solo }
steps:
  - run: |
      oc create -f machine.yaml
      sleep 4m
  - name: the machine is available
    expect: oc get machine solo -o jsonpath='{.status.conditions[?(@.type=="Available")].status}'
    equals: "True"
    within: 1m
variants:
  before:
    title: Cluster API 1.11
    versions: { capi: "1.11" }
    breaks: [the machine is available]
  after:
    title: Cluster API 1.12
    versions: { capi: "1.12" }
