format: 1
title: A Cluster with no infrastructureRef has no Machine remediated
summary: A Node is NotReady for longer than the timeout, and the health check does nothing.
category: bug
tickets: [kubernetes-sigs/cluster-api#10909]
components: [Cluster API]
about: |
  A health check waits for the Cluster's InfrastructureReady condition, which such a Cluster lacked.
cluster: cluster-api
settle: 1s
files:
  cluster.yaml: |
    apiVersion: controlplane.cluster.x-k8s.io/v1beta1
    kind: KubeadmControlPlane
    metadata: { name: demo }
    ---
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: Cluster
    metadata: { name: demo }
    spec:
      controlPlaneEndpoint: { host: api.demo.example, port: 6443 }
      controlPlaneRef: { apiVersion: controlplane.cluster.x-k8s.io/v1beta1, kind: KubeadmControlPlane, name: demo }
steps:
  - say: The Cluster has a control plane, and names no infrastructure.
    run: |
      oc delete cluster demo
      oc create -f cluster.yaml
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
      MACHINE=$(oc get machine -o name | head -1)
  - run: |
      sim new healthcheck web --timeout 1m | oc create -f -
      sim node $(oc get $MACHINE -o jsonpath='{.status.nodeRef.name}') not-ready
  - name: the machine is replaced
    expect: oc get $MACHINE --ignore-not-found -o name
    equals: ""
    within: 4m
variants:
  before:
    title: Cluster API 1.8, before the fix
    versions: { capi: "1.8" }
    switches: { absentInfrastructureReports: flag }
    breaks: [the machine is replaced]
  after:
    title: Cluster API 1.8
    versions: { capi: "1.8" }
