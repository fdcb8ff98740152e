format: 1
title: A rollout removes one old machine, not two
summary: Two replacements are ready, but only one old machine goes, and the controller logs errors until it is gone.
category: bug
tickets: [cluster-api issue 8987]
components: [Cluster API]
about: |
  A surge of 35% on three machines rounds up to two. Their Nodes join a moment apart, so the old set is lowered by
  one first. It goes on counting the draining machine as available, which the rollout takes for an error, and it stops
  there until that machine is gone. The planner of Cluster API 1.12 has no such error, but it too lets only one go.
cluster: cluster-api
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
      strategy: { rollingUpdate: { maxSurge: 35%, maxUnavailable: 0 } }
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
  - say: "`workers` gets a new template. Two new machines start, and one takes five seconds longer to join."
    run: |
      oc patch machinedeployment workers --type=merge \
        -p '{"spec":{"template":{"spec":{"infrastructureRef":{"name":"big"}}}}}'
      sleep 1
      SLOW=$(oc get machine --sort-by=.metadata.creationTimestamp -o name | tail -1)
      sim fail join --machine ${SLOW#*/} --for 3m24s
      sleep 3m24s
  - name: two old machines go together
    say: Five machines have been available, and three are needed.
    expect: oc get machine --no-headers | grep -c Deleting
    equals: "2"
    within: 15s
  - name: the rollout reports no error
    expect: oc get events --field-selector reason=ReconcileError -o name
    equals: ""
variants:
  reported:
    title: Cluster API 1.4
    versions: { capi: "1.4" }
    breaks: [two old machines go together, the rollout reports no error]
  both-go:
    title: Cluster API 1.11
    about: A deleting machine no longer counts as available, so the counts agree, and the second one goes too.
    versions: { capi: "1.11" }
  fixed:
    title: Cluster API 1.12
    about: The change that closed the report. It subtracts the machine that is leaving from its budget, so the second waits.
    versions: { capi: "1.12" }
    breaks: [two old machines go together]
