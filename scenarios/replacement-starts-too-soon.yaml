format: 1
title: A rollout with no surge adds a machine anyway
summary: With maxSurge 0, the replacement starts while the old machine is still being deleted.
category: bug
tickets: [cluster-api issue 3417]
components: [Cluster API]
about: |
  On bare metal there may be no spare host, so users set `maxSurge` to 0. Cluster API 0.3 stopped counting a machine
  as soon as its deletion began, and asked for the replacement while the host was still in use. From 0.4, a deleting
  machine holds its place until it is gone.
cluster: cluster-api
versions: { capi: "1.4" }
files:
  workers.yaml: |
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: { name: small }
    spec: { template: { spec: { instanceType: m5.large } } }
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata: { name: big }
    spec: { template: { spec: { instanceType: m5.xlarge } } }
    ---
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineDeployment
    metadata: { name: workers }
    spec:
      clusterName: demo
      replicas: 3
      strategy: { rollingUpdate: { maxSurge: 0, maxUnavailable: 1 } }
      template:
        spec:
          clusterName: demo
          bootstrap: { dataSecretName: worker-user-data }
          infrastructureRef:
            apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
            kind: AWSMachineTemplate
            name: small
steps:
  - setup: true
    run: oc apply -f workers.yaml; sleep 5m
  - say: "`workers` gets a new template. It may take one machine out of service, but may add none."
    run: |
      oc patch machinedeployment workers --type=merge \
        -p '{"spec":{"template":{"spec":{"infrastructureRef":{"name":"big"}}}}}'
  - name: never more than three machines
    expect: oc get machine -o name | wc -l
    matches: ^[23]$
    throughout: 2m
variants:
  reported:
    title: Before the fix
    about: Cluster API 1.4, with the counting of 0.3 switched back on.
    switches: { deletingMachinesCount: false }
    breaks: [never more than three machines]
  fixed:
    title: After the fix
