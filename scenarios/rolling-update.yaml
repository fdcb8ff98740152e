format: 1
title: A rolling update
summary: Three machines get a bigger instance type. Watch each new one arrive before an old one leaves.
category: lesson
components: [Cluster API]
about: |
  A Machine cannot be changed, only replaced. So when the template of a MachineDeployment changes, it makes a new
  MachineSet, and grows that one while it shrinks the old one. By default it adds one machine first, and removes an
  old one only when the new one is available.
cluster: cluster-api
versions: { capi: "1.10" }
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
  - say: "`workers` is given the bigger template. Each of its three machines now has to be replaced."
    run: |
      oc patch machinedeployment workers --type=merge \
        -p '{"spec":{"template":{"spec":{"infrastructureRef":{"name":"big"}}}}}'
  - name: every machine is replaced
    say: One new machine boots, one old machine leaves, and so on.
    expect: oc get awsmachines -o jsonpath='{.items[*].spec.instanceType}'
    matches: ^(m5\.\d*xlarge ?)+$
    within: 20m
  - name: the rollout took no machine that was still needed
    expect: sim check availability-breached
  - name: the rollout added only one extra machine at a time
    say: Done. The rollout added one extra machine at a time, and took an old one only when it could be spared.
    expect: sim check surge-exceeded
tasks:
  - text: Scale `workers` to five machines.
    expect: oc get machinedeployment workers -o jsonpath={.spec.replicas}
    equals: "5"
    solution: oc scale machinedeployment workers --replicas 5
  - text: Delete a machine, and see what its set does.
    deleted: machine
    solution: oc delete machine --wait=false $(oc get machine -o jsonpath={.items[0].metadata.name})
